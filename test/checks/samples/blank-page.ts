export default {
  fires: [
    "",
    '<div style="height: 100vh"></div><p>Far below</p>',
    '<p>Covered</p><div style="position: fixed; inset: 0; background: #fff"></div>',
  ],
  quiet: ['<div style="width: 20px; height: 20px; border: 3px solid #ddd; border-radius: 50%"></div>'],
};
