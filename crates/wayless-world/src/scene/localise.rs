//! A level's triggers and movers, from the map's coordinates to local ones.

use glam::DVec3;

use super::{Body, Door, SceneMover, SceneTrigger};
use crate::{Activator, Frame, Mover, MoverKind, Push, Trigger, TriggerKind};

impl SceneTrigger {
    /// `trigger` in `frame`, where `gravity` is in local units and `body` is its shapes, grown.
    pub fn new(trigger: &Trigger, body: Body, frame: &Frame, gravity: f32) -> Self {
        let mut kind = trigger.kind.clone();
        match &mut kind {
            TriggerKind::Teleport(arrivals) => {
                for arrival in arrivals {
                    arrival.position = frame.to_local(arrival.position);
                    localise(&mut arrival.velocity, frame);
                }
            }
            TriggerKind::Push(push) => localise_push(push, frame, gravity),
            TriggerKind::Hurt | TriggerKind::Ladder | TriggerKind::Switch => {}
        }
        let Trigger { damage, interval, delay, once, team, .. } = *trigger;
        Self { kind, damage, interval, delay, once, team, body }
    }
}

impl SceneMover {
    /// `mover` in `frame`, where `body` is its shapes, grown.
    pub fn new(mover: &Mover, body: Body, frame: &Frame) -> Self {
        let (mut kind, mut activations) = (mover.kind.clone(), mover.activations.clone());
        localise_motion(&mut kind, frame);
        for activation in &mut activations {
            if let Activator::Approach(corners) = &mut activation.by {
                let [a, b] = corners.map(|corner| frame.to_local(corner));
                *corners = [a.min(b), a.max(b)];
            }
        }
        let Mover { crush_damage, yields, parked, model, .. } = *mover;
        let (name, door) = (mover.name.clone(), Door::Free);
        Self { kind, activations, crush_damage, yields, parked, model, name, body, door }
    }
}

fn localise(offset: &mut DVec3, frame: &Frame) {
    *offset = frame.turn_to_local(*offset) * frame.scale();
}

fn localise_push(push: &mut Push, frame: &Frame, gravity: f32) {
    match push {
        Push::Set(velocity) | Push::Add(velocity) | Push::Carry(velocity) => {
            localise(velocity, frame);
        }
        Push::Arc { from, apex } => {
            let arc = Push::Arc { from: frame.to_local(*from), apex: frame.to_local(*apex) };
            *push = Push::Set(arc.velocity(gravity.into()));
        }
    }
}

fn localise_motion(kind: &mut MoverKind, frame: &Frame) {
    match kind {
        MoverKind::Door(slide) | MoverKind::Lift(slide) | MoverKind::Button(slide) => {
            localise(&mut slide.rest, frame);
            localise(&mut slide.active, frame);
            slide.speed *= frame.scale();
        }
        MoverKind::RotatingDoor { hinge, .. }
        | MoverKind::Rotating { hinge, .. }
        | MoverKind::Pendulum { hinge, .. } => {
            hinge.pivot = frame.to_local(hinge.pivot);
            hinge.axis = frame.turn_to_local(hinge.axis);
        }
        MoverKind::Train { stops, .. } => {
            for stop in stops {
                localise(&mut stop.offset, frame);
                stop.speed *= frame.scale();
            }
        }
        MoverKind::Bobbing { amplitude, .. } => localise(amplitude, frame),
        MoverKind::Breakable { .. } | MoverKind::Toggled { .. } => {}
    }
}
