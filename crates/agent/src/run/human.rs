//! Asking the user: a question, or the tab itself.

use std::time::Duration;

use tiller_protocol::{Choice, Method, PageState, UserAnswer, UserQuestion, UserQuestionKind};
use tiller_rules::{conditions, state};

use super::{Fault, Run, step::Report};
use crate::learn::FOR_THE_END;

impl Run {
    pub fn is_attended(&self) -> bool {
        self.request.attended && self.ladder.order.contains(&Method::Human)
    }

    pub async fn ask(
        &mut self,
        kind: UserQuestionKind,
        text: String,
        choices: Vec<Choice>,
    ) -> Result<UserAnswer, Fault> {
        let patience = Duration::from_secs(self.ladder.human_seconds.into());
        let answer = self.control.ask(UserQuestion { id: 0, kind, text, choices }, patience).await?;
        Box::pin(self.hear_what_user_did(FOR_THE_END)).await?;
        self.observe().await?;
        Ok(answer)
    }

    /// What the page wants that only the user can do.
    pub fn wall(&self) -> Option<&'static str> {
        let states = state::of(&self.page);
        if states.contains(&PageState::Captcha) {
            return Some("solve a CAPTCHA");
        }
        // A run that was given a password is not stopped by the wall: it is there to pass it.
        (states.contains(&PageState::SignInWall) && self.journal.passwords().is_empty()).then_some("sign in")
    }

    /// Lends the user the tab. From the command line they cannot see it, but the window shares its sign-ins.
    pub async fn hand_over(&mut self, request: &str) -> Result<UserAnswer, Fault> {
        let in_sight = self.request.live || self.request.connect.is_some();
        let place = if in_sight { "in the tab".to_owned() } else { format!("at {} in Tiller's window", self.page.url) };
        let text = format!("{request} Do it {place}, and Tiller will go on.");
        let was_walled = conditions::is_wall(&self.page);
        let answer = self.ask(UserQuestionKind::HandOver, text, Vec::new()).await?;
        if answer == UserAnswer::Done && in_sight && was_walled {
            self.tab.share_sign_in().await?;
        }
        if answer == UserAnswer::Done && !in_sight {
            self.tab.borrow_sign_ins_again().await?;
            let start = self.request.url.clone().filter(|_| self.journal.steps() <= 1);
            self.open(&start.unwrap_or_else(|| self.page.url.clone())).await?;
        }
        Ok(answer)
    }

    /// The planner's or the strategist's `ask`.
    pub(super) async fn relay_question(&mut self, question: &str) -> Result<Report, Fault> {
        let answer = match (self.is_attended(), self.wall()) {
            (true, Some(_)) => self.hand_over(question).await?,
            (true, None) => self.ask(UserQuestionKind::Ask, question.to_owned(), Vec::new()).await?,
            (false, _) => UserAnswer::Decline,
        };
        let said = match answer {
            UserAnswer::Text { text } => text,
            UserAnswer::Done => "I have done it in the browser.".to_owned(),
            UserAnswer::Choice { .. } | UserAnswer::Decline => return Err(Fault::Unanswered(question.to_owned())),
        };
        self.trace.user_said(format!("(to \"{question}\") {said}"));
        self.progress.start_afresh();
        self.replan("they were planned before the user's answer");
        Ok(Report::verified("You answered."))
    }
}
