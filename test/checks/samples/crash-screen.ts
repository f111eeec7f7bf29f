export default {
  settings: { expectsWorkingPage: true },
  fires: [
    "<h2>Unexpected Application Error!</h2><h3>Cannot read properties of undefined</h3>",
    "<h2>Application error: a client-side exception has occurred.</h2>",
    '<vite-error-overlay><template shadowrootmode="open"><p>Failed</p></template></vite-error-overlay>',
    "<pre>Cannot GET /orders</pre>",
    "<h1>Something went wrong</h1><button>Try again</button>",
    '<h1>Internal Server Error</h1><a href="/">Home</a>',
    '<nav><a href="/">Home</a></nav><h1>500</h1><p>Oops! Something went wrong.</p><p>Please try later.</p>',
    "<p>An unexpected error has occurred</p>",
    '<div role="alert"><h2>Jokin meni vikaan</h2><button>Yritä uudelleen</button></div>',
  ],
  quiet: [
    '<h1>Tilaukset</h1><p role="alert">Ei tilauksia</p>',
    "<h1>Alerts</h1><p>Something went wrong</p>",
    "<ul><li>An error occurred<li>The backup is done</ul>",
    "<h1>What to do when something went wrong</h1>",
    "<h1>500</h1><p>Orders this week</p>",
    "Hi <nextjs-portal></nextjs-portal>",
  ],
};
