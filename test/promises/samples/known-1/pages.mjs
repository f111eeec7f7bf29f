const faint = (name) => `<div class="${name}" style="width:60px;height:14px;font:10px/14px monospace;color:#fff">Total</div>`;

export const pagesWith = (name = "sum", width = 130) => ({
  "/faint": `<body style="margin:0">${faint(name)}`,
  "/wide": `<body style="margin:0"><div class="bar" style="width:${width}px;height:12px;background:#06c"></div>`,
  "/masked": `<body style="margin:0"><div class="live" style="margin:2.5px;width:40.4px;height:10.3px;background:#ccc"></div>`,
});
