//! Refs for a whole tab. Each frame's script numbers its own elements, and those numbers start again in every document.

use std::collections::HashMap;

use tiller_protocol::{Ref, Role};

/// Where a ref leads: a frame, and that frame's own name for the element.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spot {
    pub frame: String,
    pub local: Ref,
}

impl Spot {
    /// Another element of the same frame.
    pub fn beside(&self, local: Ref) -> Self {
        Self { frame: self.frame.clone(), local }
    }
}

struct Known {
    id: Ref,
    role: Role,
    name: String,
}

#[derive(Default)]
pub struct Refs {
    known: HashMap<(u64, Ref), Known>,
    places: HashMap<Ref, (u64, Ref)>,
    elements: u32,
    texts: u32,
}

impl Refs {
    /// The same ref as before, unless the element has come to mean something else.
    pub fn assign(&mut self, document: u64, local: Ref, role: Role, name: &str) -> Ref {
        let place = (document, local);
        match self.known.get(&place) {
            Some(known) if known.role == role && known.name == name => return known.id,
            Some(known) => drop(self.places.remove(&known.id)),
            None => {}
        }
        let next = |last: &mut u32| {
            *last = last.wrapping_add(1);
            *last
        };
        let id = match local {
            Ref::Element(_) => Ref::Element(next(&mut self.elements)),
            Ref::Text(_) => Ref::Text(next(&mut self.texts)),
        };
        self.known.insert(place, Known { id, role, name: name.to_owned() });
        self.places.insert(id, place);
        id
    }

    pub fn find(&self, document: u64, local: Ref) -> Option<Ref> {
        self.known.get(&(document, local)).map(|known| known.id)
    }

    /// The document and the local name.
    pub fn place(&self, id: Ref) -> Option<(u64, Ref)> {
        self.places.get(&id).copied()
    }

    pub fn keep_documents(&mut self, alive: impl Fn(u64) -> bool) {
        self.known.retain(|(document, _), _| alive(*document));
        self.places.retain(|_, (document, _)| alive(*document));
    }
}
