/** The landmarks around a page's content. */
export const FRAME =
  "nav, [role=navigation], [role=banner], [role=contentinfo], [role=complementary], :is(header, footer, aside):not(:is(main, article, section, [role=main]) *)";
