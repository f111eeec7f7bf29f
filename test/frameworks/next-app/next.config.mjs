export default { experimental: { useCache: true }, devIndicators: false };
