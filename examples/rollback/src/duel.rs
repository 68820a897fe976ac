//! The game, and all that it takes to run it on GGRS.

use ggrs::{Config, GgrsRequest, PredictRepeatLast};
use kareta::{Cx, Handle, Host, Stage, machine};
use serde::{Deserialize, Serialize};
use std::{error::Error, time::Duration};

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Fighter { pub facing: f32, pub wounds: u32 }
    event Jump;
    event Fire;
    event Hit;

    st = "fighting" {
        init { w=20 h=40 }
        on   { ev=Hit do=(self.wounds += 1) go="stunned" }
        st = "standing" {
            on { ev=Jump go="jumping" }
            on { ev=Fire go="firing" }
        }
        st = "jumping" { phys { vy=-300 ay=900 ty=0 go="standing" } }
        st = "firing" {
            rot { ta=(-25.0 * self.facing) t=150 ease=quad_out do=(self.fire(cx)) }
            rot { ta=0 t=350 ease=elastic_out go="standing" }
        }
    }
    st = "stunned" {
        move { ty=0 t=200 ease=bounce_out }
        rot  { ta=0 t=200 }
        wait { t=500 dt=200 go="fighting" }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Bolt { speed: f32 }
    obj "fighter": Fighter;

    st = "flying" {
        init { w=8 h=8 }
        phys { vx=(self.speed) ay=120 t=2s do=(cx.despawn(cx.id())) }
        hit  { y2=16 bounce=0.7 }
        hit  { obj="fighter" ev=Hit do=(cx.despawn(cx.id())) }
    }
}

impl Fighter {
    fn fire(&self, cx: &mut Cx<impl Host>) {
        let (x, speed) = (cx.body().position.x, cx.random_range(250.0..400.0));
        cx.spawn(Bolt { speed: speed * self.facing }).at(x + 40.0 * self.facing, 0.0);
    }
}

/// What one player holds down in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Buttons {
    pub jump: bool,
    pub fire: bool,
}

#[derive(Debug)]
pub struct Duel {
    pub stage: Stage,
    pub fighters: [Handle<Fighter>; 2],
    pub rollbacks: u32,
}

impl Config for Duel {
    type Input = Buttons;
    type InputPredictor = PredictRepeatLast;
    type State = Stage;
    type Address = usize;
}

impl Duel {
    /// Both peers must give the same seed.
    pub fn new(seed: u64) -> Self {
        let mut stage = Stage::with_seed(seed);
        let fighters = [1.0, -1.0].map(|facing| {
            stage.spawn(Fighter { facing, wounds: 0 }).name("fighter").at(-150.0 * facing, 0.0).id()
        });
        Self { stage, fighters, rollbacks: 0 }
    }

    pub fn wounds(&self) -> [u32; 2] {
        self.fighters.map(|fighter| self.stage.data(fighter).map_or(0, |fighter| fighter.wounds))
    }

    pub fn checksum(&self) -> Result<u64, kareta::SaveError> {
        self.stage.checksum::<(Fighter, Bolt)>()
    }

    pub fn handle(&mut self, request: GgrsRequest<Self>) -> Result<(), Box<dyn Error>> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.stage.clone()), Some(self.checksum()?.into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.stage.clone_from(&*cell.data().ok_or("the frame was never saved")?);
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                for (&fighter, (buttons, _)) in self.fighters.iter().zip(inputs) {
                    if buttons.jump {
                        self.stage.send(fighter, FighterEvent::Jump);
                    }
                    if buttons.fire {
                        self.stage.send(fighter, FighterEvent::Fire);
                    }
                }
                self.stage.tick(Duration::from_secs(1) / 60, &mut ())?;
            }
        }
        Ok(())
    }
}
