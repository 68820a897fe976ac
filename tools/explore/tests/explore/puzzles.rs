//! Puzzles whose answers are known from arithmetic.

use crate::{explore_with, lengths, prop, put};
use kareta::{Cx, Host, Stage, machine};
use kareta_explore::Report;

/// The rules' own record of a puzzle: a number for each piece.
#[derive(Clone, Debug)]
struct Board(Vec<usize>);

impl Host for Board {}

fn solve(stage: &Stage<Board>, start: &[usize], goal: &[usize]) -> Report<Board> {
    let report = explore_with(stage, &Board(start.into()), &|_, board| board.0 == goal, |explorer| explorer);
    assert!(report.is_complete() && report.fault().is_none(), "{report}");
    report
}

machine! {
    /// The board has each disc's peg, the smallest disc first.
    struct Disc { size: usize }
    host Board;

    st = "resting" {
        init { x=(cx.host.0[self.size] * 200) y=(self.size * 10) w=(20 + self.size * 10) h=10 }
        drag { when=(self.is_smallest_on(cx.host.0[self.size], cx.host)) }
        drop { obj="peg" when=(self.is_smallest_on(peg(cx), cx.host)) do=(cx.host.0[self.size] = peg(cx)) go="resting" }
        drop { go="resting" }
    }
}

impl Disc {
    fn is_smallest_on(&self, peg: usize, board: &Board) -> bool {
        !board.0[..self.size].contains(&peg)
    }
}

fn peg(cx: &Cx<'_, Board>) -> usize {
    cx.find("peg").position(|peg| Some(peg) == cx.hit()).unwrap()
}

#[test]
fn the_towers_of_hanoi_take_one_move_less_than_a_power_of_two() {
    for discs in 1..=5 {
        let mut stage = Stage::new();
        for x in [0.0, 200.0, 400.0] {
            prop(&mut stage, "peg", x, 100.0);
        }
        (0..discs).for_each(|size| _ = stage.spawn(Disc { size }).name("disc").id());
        let report = solve(&stage, &vec![0; discs], &vec![2; discs]);
        assert_eq!(lengths(&report), (Some((1 << discs) - 1), None));
        assert_eq!(report.situations(), 3_usize.pow(discs as u32));
        report.assert_ok();
    }
}

const FARMER: usize = 0;
const WOLF: usize = 1;
const GOAT: usize = 2;
const CABBAGE: usize = 3;

machine! {
    /// The board has each one's bank. A click on the farmer has him row alone.
    struct Traveller { who: usize }
    host Board;

    st = "travelling" {
        click {
            when=(cx.host.0[self.who] == cx.host.0[FARMER] && !is_eaten(cx.host))
            do=(let bank = 1 - cx.host.0[FARMER]; cx.host.0[FARMER] = bank; cx.host.0[self.who] = bank)
        }
    }
}

fn is_eaten(Board(banks): &Board) -> bool {
    banks[GOAT] != banks[FARMER] && (banks[GOAT] == banks[WOLF] || banks[GOAT] == banks[CABBAGE])
}

#[test]
fn the_wolf_the_goat_and_the_cabbage_cross_in_seven() {
    let mut stage = Stage::new();
    for (who, name) in ["farmer", "wolf", "goat", "cabbage"].into_iter().enumerate() {
        put!(stage, Traveller { who }, name, who as f32 * 50.0);
    }
    let report = explore_with(&stage, &Board(vec![0; 4]), &|_, board| board.0 == [1; 4], |explorer| {
        explorer.never("something is eaten", |_, board| is_eaten(board))
    });
    assert_eq!((lengths(&report), report.violation().unwrap().len()), ((Some(7), Some(1)), 1));
    // All 16 but one: the farmer could be alone on the first bank only by rowing back from the goal.
    assert_eq!(report.situations(), 15);
    let solution = report.solution().unwrap().to_string();
    assert!(
        solution.contains("1. click \"goat\"\n  2. click \"farmer\"")
            && solution.ends_with("7. click \"goat\"")
    );
}

machine! {
    struct Light { cell: usize }
    event Flip;

    st = "board" {
        click { do=(for cell in cross(self.cell) { cx.signal(cell.to_string().as_str(), "Flip") }) }
        st = "off" { on { ev=Flip go="on" } }
        st = "on" { on { ev=Flip go="off" } }
    }
}

/// A cell of a board of 3 by 3, and its neighbours.
fn cross(cell: usize) -> impl Iterator<Item = usize> {
    (0..9).filter(move |other| (cell / 3).abs_diff(other / 3) + (cell % 3).abs_diff(other % 3) <= 1)
}

/// On 3 by 3 each set of presses gives another of the 512 patterns, so only that set undoes it.
#[test]
fn lights_out_is_undone_by_the_presses_that_lit_it() {
    for presses in [&[4][..], &[0, 2, 4, 6, 8], &[0, 1, 2, 3, 4, 5, 6, 7, 8]] {
        let mut stage = Stage::new();
        for cell in 0..9 {
            let light = put!(stage, Light { cell }, cell.to_string(), cell as f32 * 30.0);
            let flips = presses.iter().filter(|&&press| cross(press).any(|it| it == cell)).count();
            stage.set_state(light, [LightState::Off, LightState::On][flips % 2]);
        }
        let is_dark = |stage: &Stage| stage.iter::<Light>().all(|(it, _)| stage.is_in(it, LightState::Off));
        let report = crate::explore(&stage, is_dark);
        assert_eq!((lengths(&report), report.situations()), ((Some(presses.len()), None), 512));
    }
}

machine! {
    /// The board has the gap's cell, then each tile's. It is two cells high, and numbered column by column.
    struct Tile { number: usize }
    host Board;

    st = "placed" {
        init  { x=(cx.host.0[self.number] / 2 * 30) y=(cx.host.0[self.number] % 2 * 30) w=30 h=30 }
        click { when=(are_beside(cx.host.0[0], cx.host.0[self.number])) do=(cx.host.0.swap(0, self.number)) go="placed" }
    }
}

fn are_beside(a: usize, b: usize) -> bool {
    (a / 2).abs_diff(b / 2) + (a % 2).abs_diff(b % 2) == 1
}

fn tiles(count: usize) -> Stage<Board> {
    let mut stage = Stage::new();
    (1..=count).for_each(|number| _ = stage.spawn(Tile { number }).id());
    stage
}

#[test]
fn a_sliding_puzzle_has_a_half_that_cannot_be_reached() {
    let (stage, solved) = (tiles(5), [0, 1, 2, 3, 4, 5]);
    let swapped = solve(&stage, &[0, 2, 1, 3, 4, 5], &solved);
    assert_eq!((lengths(&swapped), swapped.situations()), ((None, Some(0)), 720 / 2));
    // Three tiles are each one cell from home.
    let shifted = solve(&stage, &[5, 1, 0, 3, 2, 4], &solved);
    assert_eq!((lengths(&shifted), shifted.situations()), ((Some(3), None), 720 / 2));
}

/// On 2 by 2 the gap can only go round, and is back where it began after twelve moves.
#[test]
fn the_smallest_sliding_puzzle_is_solved_the_shorter_way_round() {
    let (stage, mut cells) = (tiles(3), [0, 1, 2, 3]);
    for (moves, gap) in (1..12).zip([1, 3, 2, 0].into_iter().cycle()) {
        let tile = cells.iter().position(|&cell| cell == gap).unwrap();
        cells.swap(0, tile);
        let report = solve(&stage, &cells, &[0, 1, 2, 3]);
        assert_eq!((lengths(&report), report.situations()), ((Some(moves.min(12 - moves)), None), 12));
    }
}
