// Spring Data: a Page or a Slice as it is, and a PagedModel, which has its numbers under `page` and may be HAL.
import { isRecord } from "../../../../src/shared/is-record.js";
import { overwritten, without, type Dialect, type Fields } from "./dialect.js";

/** Spring gives even `first` and `last` only where there is another page to go to. */
const NAVIGATION = /^(first|prev|next|last)$/;

function isPaging(value: unknown): boolean {
  return isRecord(value) && "number" in value && ("totalElements" in value || "numberOfElements" in value);
}

/** The page's number and size were asked for, and stay. */
function settleNumbers(paging: Fields): Fields {
  const { pageable } = paging;
  // With no paging, the size is that of the content, and there is always one page.
  const isUnpaged = pageable === "INSTANCE" || (isRecord(pageable) && pageable.unpaged === true);
  const pages = isUnpaged ? { size: 0, totalPages: 1 } : { totalPages: 0 };
  return overwritten(paging, { ...pages, totalElements: 0, numberOfElements: 0, last: true, empty: true });
}

export const spring: Dialect = {
  itemsKeyOf(document) {
    if (!isPaging(document) && !isPaging(document.page)) return undefined;
    return Array.isArray(document.content) ? "content" : isRecord(document._embedded) ? "_embedded" : undefined;
  },

  settle(document) {
    const { page, links, _links: halLinks } = document;
    if (!isRecord(page) || !isPaging(page)) return settleNumbers(document);
    return overwritten(document, {
      page: settleNumbers(page),
      _links: isRecord(halLinks) ? without(halLinks, (relation) => NAVIGATION.test(relation)) : halLinks,
      links: Array.isArray(links)
        ? links.filter((link) => !isRecord(link) || !NAVIGATION.test(String(link.rel)))
        : links,
    });
  },
};
