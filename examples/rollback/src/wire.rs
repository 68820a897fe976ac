//! A slow link between two peers in one process. A real game gives GGRS a `UdpNonBlockingSocket` instead.

use ggrs::{Message, NonBlockingSocket};
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};

/// How many polls a message takes.
const LAG: u64 = 5;

pub struct Wire {
    /// The other player's number, which serves as its address.
    peer: usize,
    outgoing: Sender<Message>,
    incoming: Receiver<Message>,
    polls: u64,
    /// Each with the poll at which it arrives.
    delayed: VecDeque<(u64, Message)>,
}

/// The ends for player 0 and player 1.
pub fn pair() -> [Wire; 2] {
    let ((to_0, from_1), (to_1, from_0)) = (channel(), channel());
    [(1, to_1, from_1), (0, to_0, from_0)].map(|(peer, outgoing, incoming)| Wire {
        peer,
        outgoing,
        incoming,
        polls: 0,
        delayed: VecDeque::new(),
    })
}

impl NonBlockingSocket<usize> for Wire {
    fn send_to(&mut self, message: &Message, _: &usize) {
        // Like a datagram, it is lost if the peer has gone.
        self.outgoing.send(message.clone()).ok();
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        self.polls += 1;
        self.delayed.extend(self.incoming.try_iter().map(|message| (self.polls + LAG, message)));
        let arrived = self.delayed.partition_point(|&(arrival, _)| arrival <= self.polls);
        self.delayed.drain(..arrived).map(|(_, message)| (self.peer, message)).collect()
    }
}
