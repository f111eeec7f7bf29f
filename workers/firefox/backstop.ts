/**
 * Runs in Firefox's own process. Firefox intercepts no request whose page or frame has gone, and so this cancels what a
 * cell sends that was not stopped for a verdict. Observers are called newest first, so it must be there before the session
 * listens to the network.
 */
export const BACKSTOP = `Services.obs.addObserver((subject) => {
  const channel = subject.QueryInterface(Ci.nsIHttpChannel);
  const { originAttributes, loadingPrincipal, frameBrowsingContextID, browsingContextID, associatedBrowsingContextID } = channel.loadInfo;
  if (!originAttributes.userContextId || loadingPrincipal?.isSystemPrincipal || ChannelWrapper.get(channel).suspended) return;
  const isOrphan = !BrowsingContext.get(frameBrowsingContextID || browsingContextID || associatedBrowsingContextID);
  if (isOrphan || channel.requestMethod !== "GET") channel.cancel(Cr.NS_BINDING_ABORTED);
}, "http-on-before-connect")`;
