//! `tiller site`

use clap::{Args, Subcommand, ValueEnum};
use tiller_agent::Engine;
use tiller_protocol::{Command, LearningCommand, LearningReply, LibraryCommand, Reply, Settings, SiteSettings};

use crate::{
    CliError,
    gate::{LevelName, level_name},
    output::{inline, print_list},
};

#[derive(Subcommand)]
pub enum Sites {
    /// List the saved sites
    List,
    /// Save a site, or change one; what is not given stays
    Set(SiteArgs),
    /// Remove a saved site; its secrets stay
    Remove { host: String },
    /// List the corrections and rejections that are remembered for sites
    Notes,
    /// Forget one of the notes
    Forget {
        /// Its number in `tiller site notes`
        note: u32,
    },
}

#[derive(Args)]
pub struct SiteArgs {
    /// It covers its subdomains, and with no port every port; without it, the host of --url
    #[arg(value_name = "HOST[:PORT]", required_unless_present = "url")]
    host: Option<String>,
    /// What a goal may call it, as in "in Linear"
    #[arg(long)]
    name: Option<String>,
    /// Where a goal that names it starts
    #[arg(long)]
    url: Option<String>,
    /// How much the gate asks there
    #[arg(long)]
    level: Option<LevelName>,
    /// The workflow that signs in when a run meets the site's sign-in wall
    #[arg(long, value_name = "WORKFLOW")]
    sign_in: Option<String>,
    /// The profile that --sign-in, or --unset sign-in, is for; without it, the usual one
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Mask the values of the field or column with this label; repeatable
    #[arg(long, value_name = "LABEL")]
    mask_field: Vec<String>,
    /// Mask what matches this regular expression; repeatable
    #[arg(long, value_name = "REGEX")]
    mask_pattern: Vec<String>,
    /// Store no picture of the site, and show none to a model
    #[arg(long)]
    no_screenshots: bool,
    /// Let only a model on this computer see the site
    #[arg(long)]
    local_model_only: bool,
    /// Take a setting away, before the others are applied; repeatable
    #[arg(long, value_name = "SETTING")]
    unset: Vec<Setting>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Setting {
    Name,
    Url,
    Level,
    SignIn,
    MaskField,
    MaskPattern,
    NoScreenshots,
    LocalModelOnly,
}

pub async fn settings(engine: &Engine) -> Result<Box<Settings>, CliError> {
    match engine.send(Command::GetSettings).await? {
        Reply::Settings { settings, .. } => Ok(settings),
        _ => Err(CliError::WrongReply),
    }
}

pub async fn sites(engine: &Engine, verb: Sites, json: bool) -> Result<(), CliError> {
    let take = |settings: &mut Settings, host: &str| {
        let at = settings.sites.iter().position(|site| bare(&site.host) == bare(host))?;
        Some(settings.sites.remove(at))
    };
    match verb {
        Sites::List => return print_list(&settings(engine).await?.sites, json, "No saved sites.", row),
        Sites::Notes => return notes(engine, json).await,
        Sites::Forget { note } => {
            engine.send(Command::Learning(LearningCommand::ForgetNote { id: note })).await?;
        }
        Sites::Remove { host } => {
            engine.change_settings(|all| take(all, &host).ok_or(CliError::NoSuchSite(host)))?;
        }
        Sites::Set(args) => {
            if let Some(name) = args.sign_in.clone() {
                engine.send(Command::Library(LibraryCommand::ShowWorkflow { name })).await?;
            }
            let host = bare(args.host.as_ref().or(args.url.as_ref()).map_or("", String::as_str));
            let site = engine.change_settings(|all| {
                let saved = take(all, &host).unwrap_or(SiteSettings { host, ..SiteSettings::default() });
                let site = changed(saved, args);
                all.sites.push(site.clone());
                Ok::<_, CliError>(site)
            })?;
            print_list(&[site], json, "", row)?;
        }
    }
    Ok(())
}

/// People paste whole addresses.
fn bare(host: &str) -> String {
    let rest = host.split_once("://").map_or(host, |(_, rest)| rest);
    rest.split(['/', '?', '#']).next().unwrap_or_default().trim().to_lowercase()
}

fn changed(mut site: SiteSettings, args: SiteArgs) -> SiteSettings {
    for setting in args.unset {
        match setting {
            Setting::Name => site.name = None,
            Setting::Url => site.url = None,
            Setting::Level => site.level = None,
            Setting::SignIn => match &args.profile {
                Some(profile) => drop(site.profile_sign_ins.remove(profile)),
                None => site.sign_in = None,
            },
            Setting::MaskField => site.masked_fields.clear(),
            Setting::MaskPattern => site.masked_patterns.clear(),
            Setting::NoScreenshots => site.no_screenshots = false,
            Setting::LocalModelOnly => site.local_model_only = false,
        }
    }
    for (list, more) in [(&mut site.masked_fields, args.mask_field), (&mut site.masked_patterns, args.mask_pattern)] {
        list.retain(|old| !more.contains(old));
        list.extend(more);
    }
    (site.name, site.url) = (args.name.or(site.name), args.url.or(site.url));
    site.level = args.level.map(Into::into).or(site.level);
    match args.profile {
        Some(profile) => site.profile_sign_ins.extend(args.sign_in.map(|workflow| (profile, workflow))),
        None => site.sign_in = args.sign_in.or(site.sign_in),
    }
    site.no_screenshots |= args.no_screenshots;
    site.local_model_only |= args.local_model_only;
    site
}

fn row(site: &SiteSettings) -> String {
    let mut facts = Vec::from_iter(site.name.iter().map(|name| format!("called {name:?}")));
    facts.extend(site.url.iter().map(|url| format!("starts at {url}")));
    facts.extend(site.level.map(|level| format!("gate {}", level_name(level))));
    facts.extend(site.sign_in.iter().map(|workflow| format!("signs in with {workflow}")));
    facts.extend(site.profile_sign_ins.iter().map(|(profile, workflow)| format!("{profile} signs in with {workflow}")));
    facts.extend(site.masked_fields.iter().map(|label| format!("masks {label:?}")));
    facts.extend(site.masked_patterns.iter().map(|pattern| format!("masks /{pattern}/")));
    facts.extend(site.no_screenshots.then(|| "no screenshots".to_owned()));
    facts.extend(site.local_model_only.then(|| "local model only".to_owned()));
    format!("{:<28}  {}", inline(&site.host), inline(&facts.join(", "))).trim_end().to_owned()
}

async fn notes(engine: &Engine, json: bool) -> Result<(), CliError> {
    let Reply::Learning(LearningReply::Notes { notes }) =
        engine.send(Command::Learning(LearningCommand::ListNotes)).await?
    else {
        return Err(CliError::WrongReply);
    };
    print_list(&notes, json, "No notes.", |note| {
        format!("{:>3}  {}  {}", note.id, inline(&note.site), inline(&note.text))
    })
}
