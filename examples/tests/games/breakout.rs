use crate::{ANY_RATE, FRAME, frames, ms, same_at};
use kareta::{Handle, Stage, Vec2};
use kareta_examples::games::breakout::{
    Ball, Breakout, BreakoutEvent, BreakoutState, Brick, BrickState, COURT,
};
use kareta_examples::games::walker::{Walker, WalkerEvent};
use std::time::Duration;

struct Game {
    stage: Stage,
    game: Handle<Breakout>,
    frame: Duration,
}

impl Game {
    fn new(seed: u64, frame: Duration) -> Self {
        let mut stage = Stage::with_seed(seed);
        let game = stage.spawn(Breakout::default()).name("game").id();
        Self { stage, game, frame }
    }

    fn wait(&mut self, milliseconds: u64) -> BreakoutState {
        frames(ms(milliseconds), self.frame).for_each(|dt| self.stage.tick(dt, &mut ()).unwrap());
        self.stage.state(self.game).unwrap()
    }

    fn launch(&mut self) -> BreakoutState {
        self.stage.send(self.game, BreakoutEvent::Launch);
        self.wait(0)
    }

    fn steer(&mut self, way: f32) {
        let (paddle, _) = self.stage.iter::<Walker>().next().unwrap();
        self.stage.send(paddle, WalkerEvent::Steer(Vec2::X * way));
    }

    fn position(&self, name: &str) -> Vec2 {
        self.stage.find(name).find_map(|id| self.stage.body(id)).unwrap().position
    }

    fn whole_bricks(&self) -> Vec<Vec2> {
        let whole =
            self.stage.iter::<Brick>().filter(|&(brick, _)| self.stage.is_in(brick, BrickState::Whole));
        whole.map(|(brick, _)| self.stage.body(brick).unwrap().position).collect()
    }

    /// Score, lives and whole bricks.
    fn tally(&self) -> (u32, u32, usize) {
        let game = self.stage.data(self.game).unwrap();
        (game.score, game.lives, self.whole_bricks().len())
    }

    /// Keeps the paddle under the ball, off centre by varying amounts, and checks that the ball is never in a
    /// brick or a wall.
    fn play_well(&mut self) {
        for turn in 0..50_000u32 {
            if self.wait(20) != BreakoutState::Rally {
                return;
            }
            let ball = self.position("ball");
            assert!(ball.clamp(COURT[0], COURT[1]).distance(ball) < 0.1, "{ball} is outside");
            let is_inside = |brick: &Vec2| (ball - brick).abs().cmplt([34.9, 16.9].into()).all();
            assert_eq!(self.whole_bricks().into_iter().find(is_inside), None, "the ball is at {ball}");
            let (paddle, _) = self.stage.iter::<Walker>().next().unwrap();
            self.stage.set_param(paddle, "x", ball.x + (turn % 61) as f32 - 30.0);
        }
    }
}

#[test]
fn the_title_leads_to_a_full_wall_and_a_ball_that_waits() {
    let mut game = Game::new(0, FRAME);
    assert_eq!((game.wait(1000), game.tally().2), (BreakoutState::Title, 0));
    game.launch();
    assert_eq!((game.wait(1000), game.tally()), (BreakoutState::Serving, (0, 3, 50)));
    assert_eq!(game.stage.find("brick").count(), 50);
}

#[test]
fn the_first_brick_is_in_the_bottom_row_and_turns_the_ball_back() {
    let mut game = Game::new(0, FRAME);
    game.launch();
    game.launch();
    // 163 px up, at 260 px a second and a slope of 0.3 to 0.7, take between 654 and 766 ms.
    game.wait(650);
    assert_eq!(game.tally(), (0, 3, 50));
    game.wait(120);
    assert_eq!(game.tally(), (10, 3, 49));
    assert!(game.stage.iter::<Ball>().any(|(ball, _)| game.stage.param(ball, "vy") > Some(0.0)));
}

#[test]
fn three_misses_lose_and_a_restart_begins_afresh() {
    let mut game = Game::new(0, FRAME);
    game.launch();
    for (lives, state) in [(2, BreakoutState::Serving), (1, BreakoutState::Serving), (0, BreakoutState::Lost)]
    {
        game.steer(0.0);
        game.launch();
        game.steer(-1.0);
        assert_eq!((game.wait(30_000), game.tally().1), (state, lives));
    }
    assert_eq!(game.stage.bodies().count(), 1);
    assert_eq!((game.launch(), game.tally()), (BreakoutState::Serving, (0, 3, 50)));
}

#[test]
fn breaking_every_brick_wins() {
    for seed in 0..4 {
        let mut game = Game::new(seed, ms(20));
        game.launch();
        game.launch();
        game.play_well();
        assert_eq!((game.wait(0), game.tally()), (BreakoutState::Won, (10 * (10 + 20 + 30 + 40 + 50), 3, 0)));
        assert_eq!((game.launch(), game.tally()), (BreakoutState::Serving, (0, 3, 50)));
    }
}

#[test]
fn the_same_keys_play_the_same_game_at_any_frame_rate() {
    let history = same_at(ANY_RATE, |frame| {
        let mut game = Game::new(0, frame);
        game.launch();
        let turns = [0.0, 1.0, 0.0, -1.0, -1.0, 1.0].into_iter().cycle().take(48).map(|way| {
            game.launch();
            game.steer(way);
            game.wait(410);
            (game.tally(), game.stage.bodies().collect::<Vec<_>>())
        });
        turns.collect::<Vec<_>>()
    });
    assert!(history.iter().any(|&((score, lives, _), _)| score > 10 && lives < 3));
}
