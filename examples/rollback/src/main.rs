//! Two peers fight a duel over a slow link. Each guesses the other's buttons, and rolls back when it was wrong.
//!
//! `cargo run -p kareta-rollback`

mod duel;
mod wire;

use duel::{Buttons, Duel};
use ggrs::{DesyncDetection, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState};
use std::{error::Error, time::Duration};

const FRAMES: i32 = 3600;

/// Stands in for a gamepad. Both players rest for the last second, so that the last guesses are right.
fn buttons(player: usize, frame: i32) -> Buttons {
    let (jump_period, fire_period) = [(97, 61), (71, 83)][player];
    let holds = |period: i32| frame % period < 6 && frame < FRAMES - 60;
    Buttons { jump: holds(jump_period), fire: holds(fire_period) }
}

struct Peer {
    player: usize,
    session: P2PSession<Duel>,
    duel: Duel,
}

impl Peer {
    fn new(player: usize, seed: u64, wire: wire::Wire) -> Result<Self, Box<dyn Error>> {
        let other = 1 - player;
        let session = SessionBuilder::new()
            .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
            .with_disconnect_timeout(Duration::from_secs(60))
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), other)?
            .start_p2p_session(wire)?;
        Ok(Self { player, session, duel: Duel::new(seed) })
    }

    fn run_frame(&mut self) -> Result<(), Box<dyn Error>> {
        let frame = self.session.current_frame();
        if self.session.current_state() == SessionState::Running && frame < FRAMES {
            self.session.add_local_input(self.player, buttons(self.player, frame))?;
            for request in self.session.advance_frame()? {
                self.duel.handle(request)?;
            }
        } else {
            self.session.poll_remote_clients();
        }
        self.session.events().try_for_each(|event| match event {
            GgrsEvent::DesyncDetected { frame, .. } => {
                Err(format!("the peers differ in frame {frame}").into())
            }
            GgrsEvent::Disconnected { .. } => Err("the other peer has gone".into()),
            _ => Ok(()),
        })
    }
}

fn play(seeds: [u64; 2]) -> Result<[Duel; 2], Box<dyn Error>> {
    let [left, right] = wire::pair();
    let mut peers = [Peer::new(0, seeds[0], left)?, Peer::new(1, seeds[1], right)?];
    while peers.iter().any(|peer| peer.session.current_frame() < FRAMES) {
        peers.iter_mut().try_for_each(Peer::run_frame)?;
    }
    Ok(peers.map(|peer| peer.duel))
}

fn main() -> Result<(), Box<dyn Error>> {
    for (player, duel) in play([7, 7])?.iter().enumerate() {
        let (rollbacks, wounds, checksum) = (duel.rollbacks, duel.wounds(), duel.checksum()?);
        println!(
            "player {player}: {FRAMES} frames, {rollbacks} rollbacks, wounds {wounds:?}, checksum {checksum:016x}"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rolls back seven frames in every frame, and has GGRS compare the checksums.
    fn sync_test(meddle: impl Fn(&mut Duel)) -> Result<Duel, Box<dyn Error>> {
        let mut session = SessionBuilder::<Duel>::new().with_check_distance(7).start_synctest_session()?;
        let mut duel = Duel::new(7);
        for frame in 0..FRAMES {
            (0..2).try_for_each(|player| session.add_local_input(player, buttons(player, frame)))?;
            for request in session.advance_frame()? {
                duel.handle(request)?;
                meddle(&mut duel);
            }
        }
        Ok(duel)
    }

    #[test]
    fn a_sync_test_finds_no_desync() {
        let duel = sync_test(|_| ()).unwrap();
        assert_eq!(duel.rollbacks, 3600 - 8);
        assert!(duel.wounds().iter().all(|&wounds| wounds > 5), "{:?}", duel.wounds());
    }

    #[test]
    fn a_sync_test_finds_state_that_is_kept_outside_the_stage() {
        let error =
            sync_test(|duel| duel.stage.set_param(duel.fighters[0], "z", duel.rollbacks as f32)).unwrap_err();
        assert!(matches!(error.downcast_ref(), Some(ggrs::GgrsError::MismatchedChecksum { .. })), "{error}");
    }

    #[test]
    fn two_peers_agree_after_rolling_back() {
        let [left, right] = play([7, 7]).unwrap();
        assert!(left.rollbacks > 50 && right.rollbacks > 50);
        assert_eq!(left.checksum().unwrap(), right.checksum().unwrap());
    }

    #[test]
    fn peers_with_different_seeds_notice() {
        assert!(play([7, 8]).unwrap_err().to_string().starts_with("the peers differ"));
    }
}
