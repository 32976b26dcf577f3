//! Reading conditions and named states.

use std::collections::BTreeMap;

use tiller_protocol::{Condition, Count};

use super::{
    Flaw,
    file::{ConditionKeys, CountKeys, Test},
    reader::Reader,
    suggestion,
    yaml::{Either, Text},
};
use crate::text::clip;

/// The most parts that a state may have, with those of the states that it names.
const LARGEST_STATE: usize = 100;

impl Reader<'_> {
    /// A state may be looked at anywhere, so it may name any value of the workflow.
    pub fn states(&mut self, states: Vec<(Text, Test)>) -> Result<BTreeMap<String, Condition>, Flaw> {
        self.names.append(&mut self.loop_names);
        let (mut read, mut names) = (BTreeMap::new(), Vec::new());
        for (name, test) in states {
            read.insert(name.value.clone(), self.condition(test)?);
            names.push(name);
        }
        for name in names {
            let (mut waiting, mut parts) = (Vec::from_iter(read.get(&name.value)), 0);
            while let Some(condition) = waiting.pop() {
                parts += 1;
                if parts > LARGEST_STATE {
                    return Err(name.flaw(format!(
                        "The state `{}` leads in a circle, or has more than {LARGEST_STATE} parts.",
                        name.value
                    )));
                }
                waiting.extend(condition.state.as_ref().and_then(|state| read.get(state)));
                waiting.extend(condition.not.as_deref().into_iter().chain(&condition.any));
            }
        }
        Ok(read)
    }

    pub fn condition(&self, test: Test) -> Result<Condition, Flaw> {
        let line = test.line;
        let keys = match test.value {
            Either::Short(state) => ConditionKeys { state: Some(Text::new(state)), ..ConditionKeys::default() },
            Either::Long(keys) => *keys,
            Either::Unquoted | Either::Empty => ConditionKeys::default(),
        };
        self.parts(keys).map_err(|flaw| flaw.at(line))
    }

    fn parts(&self, keys: ConditionKeys) -> Result<Condition, Flaw> {
        let words = |text: Option<Text>| text.map(|text| self.words(text)).transpose();
        let condition = Condition {
            state: keys.state.map(|state| self.state(state)).transpose()?,
            url: words(keys.url)?,
            title: words(keys.title)?,
            shows: words(keys.shows)?,
            element: keys.element.map(|target| self.target(target)).transpose()?,
            count: keys.count.map(|count| self.count(count)).transpose()?,
            ask: words(keys.ask)?,
            value: keys.value.map(|value| self.expression(value)).transpose()?,
            not: keys.not.map(|not| self.condition(not).map(Box::new)).transpose()?,
            any: keys.any.into_iter().flatten().map(|any| self.condition(any)).collect::<Result<_, _>>()?,
        };
        if condition == Condition::default() {
            return Err(Flaw::new(
                "A condition needs a state's name, or one of url, title, shows, element, count, ask, value, not, any.",
            ));
        }
        Ok(condition)
    }

    fn state(&self, name: Text) -> Result<String, Flaw> {
        if self.states.contains(&name.value) {
            return Ok(name.value);
        }
        let shown = clip(&name.value, 60);
        let hint = if self.names.contains(&name.value) || name.value.contains(['<', '>', '=', '{']) {
            "To test a value, write {value: …}.".to_owned()
        } else {
            suggestion(&name.value, self.states.iter().map(String::as_str))
        };
        Err(name.flaw(format!("`{shown}` is not one of the `states`. {hint}")))
    }

    fn count(&self, CountKeys { of, at_least, at_most }: CountKeys) -> Result<Count, Flaw> {
        match (at_least, at_most) {
            (None, None) => Err(of.flaw("A count needs `at_least`, `at_most` or both.")),
            (Some(least), Some(most)) if least > most => Err(of.flaw("`at_least` is more than `at_most`.")),
            _ => Ok(Count { of: self.target(of)?, at_least, at_most }),
        }
    }
}
