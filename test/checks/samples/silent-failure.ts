export default {
  settings: { failedRequest: "GET /api/orders" },
  fires: [
    "<h1>Orders</h1><p>No orders yet</p>",
    '<nav><a href="/">Errors</a></nav><h1>Orders</h1><table><tr><th>Failed<th>Total</table>',
  ],
  quiet: [
    "<h1>Orders</h1><p>We couldn’t load your orders.</p>",
    '<h1>Orders</h1><p role="alert">Back in a moment</p>',
    "<h1>Bestellungen</h1><p>Das Laden ist fehlgeschlagen.</p>",
    '<h1>Welcome</h1><input type="password">',
    '<script>document.documentElement.lang = "fi"</script><p>Tilausten lataus epäonnistui</p>',
  ],
};
