import CircleAlert from "@lucide/svelte/icons/circle-alert";
import Clock from "@lucide/svelte/icons/clock";
import Frown from "@lucide/svelte/icons/frown";
import Network from "@lucide/svelte/icons/network";
import Repeat from "@lucide/svelte/icons/repeat";
import SearchX from "@lucide/svelte/icons/search-x";
import ServerOff from "@lucide/svelte/icons/server-off";
import ShieldAlert from "@lucide/svelte/icons/shield-alert";
import Unplug from "@lucide/svelte/icons/unplug";
import WifiOff from "@lucide/svelte/icons/wifi-off";
import type { FailureKind } from "../protocol";

interface Wording {
  Icon: typeof Clock;
  title: string;
  advice: (site: string) => string;
}

export const FAILURES: Record<FailureKind, Wording> = {
  no_such_host: {
    Icon: SearchX,
    title: "This site was not found",
    advice: (site) => `Nothing goes by the name ${site}. Check the spelling, and your VPN if it is a company site.`,
  },
  refused: {
    Icon: ServerOff,
    title: "The site refused the connection",
    advice: (site) => `Nothing is listening at ${site}. Check the address, and that the site is up.`,
  },
  hung_up: {
    Icon: Unplug,
    title: "The site hung up",
    advice: (site) => `${site} closed the connection without answering. This often passes in a moment.`,
  },
  timed_out: {
    Icon: Clock,
    title: "The site took too long",
    advice: (site) => `${site} did not answer in time. It may be busy, or behind a VPN or a firewall.`,
  },
  offline: {
    Icon: WifiOff,
    title: "You seem to be offline",
    advice: (site) => `There is no route to ${site}. Check your Wi-Fi, cable or VPN.`,
  },
  certificate: {
    Icon: ShieldAlert,
    title: "This connection is not secure",
    advice: (site) =>
      `${site} could not prove who it is, so nothing was sent to it. If your organisation has its own certificate authority, give its file in Settings, under Network.`,
  },
  proxy: {
    Icon: Network,
    title: "The proxy could not be used",
    advice: (site) => `It did not connect Tiller to ${site}. Check the proxy in Settings, under Network.`,
  },
  redirects: {
    Icon: Repeat,
    title: "The page redirects in a circle",
    advice: (site) => `${site} keeps sending the tab on. Try its first page, or sign in again.`,
  },
  status: {
    Icon: CircleAlert,
    title: "The site answered with an error",
    advice: (site) => `${site} sent no page for this address. Check the address, or try later.`,
  },
  crashed: {
    Icon: Frown,
    title: "This tab has crashed",
    advice: () => "The page may have run out of memory. Your sign-ins are safe.",
  },
  other: {
    Icon: CircleAlert,
    title: "The page could not be loaded",
    advice: (site) => `The request to ${site} failed. Check the address.`,
  },
};
