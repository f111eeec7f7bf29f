export default {
  settings: { expectsRealPage: true },
  fires: [
    "<h1>404</h1><p>Go back home</p>",
    '<nav><a href="/">Home</a></nav><h2>Oops! Page not found</h2>',
    "<p>This page does not exist.</p>",
  ],
  quiet: [
    "<h1>Visits</h1><p>404</p><p>1,200</p>",
    "<h1>Logs</h1><table><tr><td>404 Not Found</table>",
    '<h1>Pages</h1><a href="/404">404</a>',
    "<h1>404 orders this week</h1>",
  ],
};
