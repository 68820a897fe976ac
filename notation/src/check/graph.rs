//! Searches over graphs given as lists of successors. None recurses, as a machine may be large.

pub struct Search {
    /// Every node, after all those that it leads to, unless it is on a cycle.
    pub finished: Vec<usize>,
    /// Cycles that share no node, each from its lowest node on.
    pub cycles: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    New,
    /// At that depth of the current path.
    Open(usize),
    Done,
}

pub fn depth_first(successors: &[Vec<usize>]) -> Search {
    let mut search = Search { finished: Vec::new(), cycles: Vec::new() };
    let mut marks = vec![Mark::New; successors.len()];
    for root in 0..successors.len() {
        if marks[root] != Mark::New {
            continue;
        }
        marks[root] = Mark::Open(0);
        let mut path = vec![(root, successors[root].iter())];
        // The path below this depth may hold nodes of a cycle that was already found.
        let mut unused_from = 0;
        while let Some((node, rest)) = path.last_mut() {
            let node = *node;
            match rest.next().map(|&next| (next, marks[next])) {
                Some((next, Mark::New)) => {
                    marks[next] = Mark::Open(path.len());
                    path.push((next, successors[next].iter()));
                }
                Some((_, Mark::Open(depth))) if depth >= unused_from => {
                    let mut cycle: Vec<usize> = path[depth..].iter().map(|step| step.0).collect();
                    let lowest = (0..cycle.len()).min_by_key(|&at| cycle[at]).unwrap_or(0);
                    cycle.rotate_left(lowest);
                    search.cycles.push(cycle);
                    unused_from = path.len();
                }
                Some(_) => {}
                None => {
                    marks[node] = Mark::Done;
                    search.finished.push(node);
                    path.pop();
                    unused_from = unused_from.min(path.len());
                }
            }
        }
    }
    search
}

/// Which nodes the roots lead to.
pub fn reachable(successors: &[Vec<usize>], mut roots: Vec<usize>) -> Vec<bool> {
    let mut seen = vec![false; successors.len()];
    while let Some(node) = roots.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            roots.extend(&successors[node]);
        }
    }
    seen
}
