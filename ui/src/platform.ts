export function onMac(): boolean {
  return navigator.userAgent.includes("Mac");
}
