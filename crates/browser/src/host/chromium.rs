//! Starts Chromium with a pipe for CDP. There is no port for another program to find, and it exits when the pipe closes.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, PipeReader, PipeWriter},
    path::{Path, PathBuf},
    process::{ExitStatus, Stdio},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncWrite, BufReader},
    process::{Child, Command},
    sync::mpsc::unbounded_channel,
};

use super::{Hello, address, profile};
use crate::cdp::{Transport, read_message, write_messages};

const FLAGS: &[&str] = &[
    "--no-first-run",
    "--no-default-browser-check",
    // A sign-in outlasts the browser, which exits with the last Tiller.
    "--restore-last-session",
    // No traffic but the pages' own.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-default-apps",
];

/// It must exit with its last window, and never offer the headless browser's tabs back.
const ORDINARY_FLAGS: &[&str] = &["--disable-background-mode", "--hide-crash-restore-bubble"];

/// `CDPScreenshotNewSurface` would save each screenshot a frame, but the whole browser then crashes with any page that
/// dies while one is awaited.
const HEADLESS_FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--mute-audio",
    // Every tab is as good as in front.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    // A page is loaded when it is asked for, and only then.
    "--disable-auto-reload",
    "--disable-back-forward-cache",
    // A pop-up often opens a moment after its click.
    "--disable-popup-blocking",
    // Headless Linux says that it has no mouse, and widgets then take their touch form.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

const FEATURES_OFF: &[&str] = &[
    "AutofillServerCommunication",
    "MediaRouter",
    "OptimizationHints",
    "Translate",
    // It would load pages that nobody asked for.
    "Prerender2",
    // It drops input until the new page has painted.
    "PaintHolding",
    // It keeps what a click has started, such as sending a form, waiting for the next frame.
    "DeferRendererTasksAfterInput",
    // It builds a new frame for each document of a site, which is a quarter of a small page's load.
    "RenderDocument",
    // The toolbar and address bar, which nobody sees, are web pages: drawing them is two thirds of the start-up's CPU time.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
];

/// A process of its own for the network slows every navigation. On Linux that process has no sandbox to lose.
const NETWORK_IN_BROWSER: Option<&str> =
    if cfg!(target_os = "linux") { Some("--enable-features=NetworkServiceInProcess2") } else { None };

const TO_QUIT: Duration = Duration::from_secs(8);

pub struct Chromium {
    process: Child,
    log: PathBuf,
}

impl Chromium {
    /// Readies the profile, and gives the command with what every start needs, and where its log goes.
    fn prepare(home: &Path, hello: &Hello) -> io::Result<(Command, PathBuf)> {
        let profile = home.join("profile");
        profile::prepare(&profile, hello.network.ca_file.as_deref())?;
        let log = address::folder(home).join("chromium.log");
        let mut profile_flag = OsString::from("--user-data-dir=");
        profile_flag.push(&profile);

        let mut command = Command::new(&hello.program);
        command.args(FLAGS).arg(profile_flag).stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?);
        command.args(hello.network.proxy.iter().map(|proxy| format!("--proxy-server={proxy}")));
        command.args(hello.network.proxy_bypass.iter().map(|hosts| format!("--proxy-bypass-list={hosts}")));
        if runs_as_root() {
            command.arg("--no-sandbox");
        }
        Ok((command, log))
    }

    pub fn start_ordinary(home: &Path, hello: &Hello) -> io::Result<Self> {
        let (mut command, log) = Self::prepare(home, hello)?;
        command.args(ORDINARY_FLAGS).args(&hello.window);
        #[cfg(target_os = "linux")]
        die_with_host(&mut command);
        Ok(Self { process: command.spawn().map_err(cannot_run(hello))?, log })
    }

    pub fn start(home: &Path, hello: &Hello) -> io::Result<(Self, Transport)> {
        let (mut command, log) = Self::prepare(home, hello)?;
        command.args(HEADLESS_FLAGS).arg(format!("--disable-features={}", FEATURES_OFF.join(",")));
        command.args(NETWORK_IN_BROWSER);
        let (their_input, our_output) = io::pipe()?;
        let (our_input, their_output) = io::pipe()?;
        let process = spawn(command, their_input, their_output).map_err(cannot_run(hello))?;

        let (from, to) = asynchronous(our_input, our_output)?;
        let (outgoing, commands) = unbounded_channel();
        let (messages, incoming) = unbounded_channel();
        tokio::spawn(write_messages(commands, to));
        tokio::spawn(async move {
            let mut from = BufReader::with_capacity(1 << 16, from);
            while read_message(&mut from).await.is_some_and(|text| messages.send(text).is_ok()) {}
        });
        Ok((Self { process, log }, Transport { outgoing, incoming }))
    }

    /// Waits for it to write its profile and exit, and kills it if it will not.
    pub async fn end(&mut self) -> io::Result<()> {
        match tokio::time::timeout(Duration::from_secs(10), self.process.wait()).await {
            Ok(exited) => exited.map(drop),
            Err(_) => self.process.kill().await,
        }
    }

    pub async fn exited(&mut self) -> io::Result<ExitStatus> {
        self.process.wait().await
    }

    /// Ends an ordinary one as its own Exit would. A page that asks "Leave?" can hold that up, but not the second request.
    pub async fn quit(&mut self) -> io::Result<()> {
        for firmly in [false, true] {
            let Some(id) = self.process.id() else { return Ok(()) };
            if ask_to_exit(id, firmly).is_ok() && tokio::time::timeout(TO_QUIT, self.exited()).await.is_ok() {
                return Ok(());
            }
        }
        self.process.kill().await
    }

    /// Why it exited, as far as it said.
    pub fn last_words(&self) -> String {
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let said =
            log.lines().rfind(|line| line.contains("FATAL")).or_else(|| log.lines().next_back()).unwrap_or("nothing");
        format!("it exited at once, saying \"{said:.300}\" (see {})", self.log.display())
    }
}

fn cannot_run(hello: &Hello) -> impl FnOnce(io::Error) -> io::Error {
    |error| io::Error::other(format!("{} cannot be run ({error})", hello.program.display()))
}

#[cfg(unix)]
fn ask_to_exit(id: u32, firmly: bool) -> io::Result<()> {
    use rustix::process::{Pid, Signal, kill_process};

    let process = id.try_into().ok().and_then(Pid::from_raw).ok_or(io::ErrorKind::NotFound)?;
    Ok(kill_process(process, if firmly { Signal::TERM } else { Signal::INT })?)
}

#[cfg(windows)]
fn ask_to_exit(id: u32, firmly: bool) -> io::Result<()> {
    let mut command = std::process::Command::new("taskkill");
    command.args(["/PID", &id.to_string()]).args(firmly.then_some("/F")).status().map(drop)
}

/// Chromium refuses to start its sandbox as root.
fn runs_as_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}

#[cfg(unix)]
fn spawn(mut command: Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    use command_fds::{CommandFdExt, FdMapping};

    let ends =
        vec![FdMapping { parent_fd: input.into(), child_fd: 3 }, FdMapping { parent_fd: output.into(), child_fd: 4 }];
    command.as_std_mut().fd_mappings(ends).map_err(io::Error::other)?;
    give_way(&mut command);
    #[cfg(target_os = "linux")]
    die_with_host(&mut command);
    command.spawn()
}

/// With few cores, an animating page would take the time that the window needs to draw it. So Chromium runs at a
/// slightly lower priority, and as root may not raise that again. Where either call is refused, it runs as it is.
#[cfg(unix)]
#[expect(unsafe_code, reason = "both calls are plain system calls, which are safe between fork and exec")]
fn give_way(command: &mut Command) {
    const NICENESS: libc::c_int = 5;
    unsafe {
        command.pre_exec(|| {
            libc::nice(NICENESS);
            #[cfg(target_os = "linux")]
            {
                const CAP_SYS_NICE: libc::c_ulong = 23;
                libc::prctl(libc::PR_CAPBSET_DROP, CAP_SYS_NICE, 0, 0, 0);
            }
            Ok(())
        });
    }
}

/// A closed pipe ends only a Chromium that is not hung, and lets go of any request that was held.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "a plain system call, which is safe between fork and exec")]
fn die_with_host(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};

    unsafe {
        command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?));
    }
}

#[cfg(unix)]
fn asynchronous(from: PipeReader, to: PipeWriter) -> io::Result<(impl AsyncRead + Unpin, impl AsyncWrite + Unpin)> {
    use tokio::net::unix::pipe::{Receiver, Sender};

    Ok((Receiver::from_owned_fd(from.into())?, Sender::from_owned_fd(to.into())?))
}

#[cfg(windows)]
fn spawn(mut command: Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

    let handles = [input.as_raw_handle(), output.as_raw_handle()];
    for handle in handles {
        #[expect(unsafe_code, reason = "the handle is open, and owned by this function")]
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    command.arg(format!("--remote-debugging-io-pipes={},{}", handles[0] as usize, handles[1] as usize)).spawn()
}

#[cfg(windows)]
fn asynchronous(from: PipeReader, to: PipeWriter) -> io::Result<(impl AsyncRead + Unpin, impl AsyncWrite + Unpin)> {
    use std::os::windows::io::OwnedHandle;

    let file = |handle: OwnedHandle| tokio::fs::File::from_std(File::from(handle));
    Ok((file(from.into()), file(to.into())))
}
