//! Why a secret was not kept or not typed.

#[derive(Debug, thiserror::Error)]
pub enum PrivacyError {
    #[error(
        "There is no secret \"{name:.64}\", so nothing was typed; keep it with `tiller secret set {name:.64} --site {site}`."
    )]
    Unknown { name: String, site: String },
    #[error("There is no secret \"{0:.64}\" to delete; `tiller secret list` shows the ones there are.")]
    NotKept(String),
    #[error("Several sites have a secret \"{name}\" ({sites}), so say which with --site.")]
    SeveralSites { name: String, sites: String },
    #[error("The secret \"{name}\" is for {sites}, and this field belongs to {here}, so nothing was typed.")]
    OtherSite { name: String, sites: String, here: String },
    #[error("A secret can only be typed into a field. It cannot be part of an address, a file's name or an option.")]
    Misplaced,
    #[error("That holds a masked value, which Tiller does not type or open; type a secret as {{{{secret:NAME}}}}.")]
    Masked,
    #[error("The page shows a secret or a masked value, so nothing may be copied from it.")]
    Copying,
    #[error("The site {site} allows only a model on this computer, and {model} is not one; choose a local model.")]
    RemoteModel { site: String, model: String },
    #[error(
        "The site {0} allows only a model on this computer, and Tiller cannot tell where its caller runs, so it shows \
         none of that site; ask the user to do this in Tiller itself."
    )]
    Withheld(String),
    #[error("\"{0:.80}\" cannot name a secret: use up to 64 letters, digits, dots, dashes and underscores.")]
    BadName(String),
    #[error("\"{0:.80}\" is not a site; write one like example.com or localhost:8000.")]
    BadSite(String),
    #[error("The secret is empty, so nothing was kept.")]
    Empty,
    #[error("The secret is longer than {0} characters, so it was not kept.")]
    TooLong(usize),
    #[error(
        "That is no seed for one-time codes: give the site's setup key (16 or more of A-Z and 2-7), or its otpauth://totp/ address."
    )]
    BadSeed,
    #[error("The masked pattern {pattern:.80} of {site} cannot be used: {why}. Correct it in the settings.")]
    BadPattern { site: String, pattern: String, why: String },
    #[error(
        "The setting {name} has \"{host:.80}\", which is not a site; write one like example.com or localhost:8000."
    )]
    BadHost { name: &'static str, host: String },
}

impl PrivacyError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Unknown { .. } | Self::NotKept(_) | Self::Misplaced => "no_secret",
            Self::OtherSite { .. } => "secret_site",
            Self::Masked | Self::Copying => "masked_value",
            Self::RemoteModel { .. } | Self::Withheld(_) => "local_model_only",
            Self::SeveralSites { .. }
            | Self::BadName(_)
            | Self::BadSite(_)
            | Self::Empty
            | Self::TooLong(_)
            | Self::BadSeed => "bad_secret",
            Self::BadPattern { .. } | Self::BadHost { .. } => "bad_setting",
        }
    }

    /// Whether a planner may be told of it, and try another way.
    pub fn is_setback(&self) -> bool {
        matches!(self, Self::Unknown { .. } | Self::OtherSite { .. } | Self::Misplaced | Self::Masked | Self::Copying)
    }
}
