export default {
  fires: [
    "<h2>Unexpected Application Error!</h2><h3>Cannot read properties of undefined</h3>",
    "<h2>Application error: a client-side exception has occurred.</h2>",
    '<vite-error-overlay><template shadowrootmode="open"><p>Failed</p></template></vite-error-overlay>',
    "<pre>Cannot GET /orders</pre>",
  ],
  quiet: [
    "<h1>Something went wrong</h1><button>Try again</button>",
    '<h1>Internal Server Error</h1><a href="/">Home</a>',
    "Hi <nextjs-portal></nextjs-portal>",
  ],
};
