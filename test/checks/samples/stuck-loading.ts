export default {
  settings: { isIdle: true },
  fires: [
    "<h1>Orders</h1><p>Loading orders…</p>",
    '<h1>Orders</h1><div class="spinner" style="width: 40px; height: 40px; border: 4px solid"></div>',
    '<h1>Orders</h1><div class="skeleton" style="height: 20px; background: #ddd"></div>'.repeat(2),
    "<button disabled>Saving...</button>",
  ],
  quiet: [
    '<div style="font-family: monospace"><div><span>Loading logs...</span></div><div>08:15 Light is on</div></div>',
    '<p>Storage</p><div role="progressbar" style="width: 44%; height: 8px; background: teal"></div>',
    "<h1>Loading dock 4</h1><table><tr><td>Loading</table>",
    '<ul><li><i class="animate-spin" style="display: inline-block; width: 12px; height: 12px; background: blue"></i> Deploy is running</ul>',
    '<div class="skeleton-wrapper">The real content</div>',
    'Hi <p hidden>Loading…</p><div class="spinner" style="height: 40px"></div>',
    'Upload <progress value="3" max="9"></progress>',
  ],
};
