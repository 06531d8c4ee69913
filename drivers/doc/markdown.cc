#include "drivers/doc/markdown.h"

#include <cmark.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "absl/strings/str_replace.h"

namespace dawn {
namespace {

// A node that shows what `node` says, and does nothing.
cmark_node* HarmlessFormOf(cmark_node* node) {
  cmark_node_type type = cmark_node_get_type(node);
  if (type == CMARK_NODE_IMAGE) {
    cmark_node* link = cmark_node_new(CMARK_NODE_LINK);
    cmark_node_set_url(link, cmark_node_get_url(node));
    while (cmark_node* child = cmark_node_first_child(node))
      cmark_node_append_child(link, child);
    return link;
  }
  cmark_node* text = cmark_node_new(CMARK_NODE_TEXT);
  cmark_node_set_literal(text, cmark_node_get_literal(node));
  if (type == CMARK_NODE_HTML_INLINE) return text;
  cmark_node* paragraph = cmark_node_new(CMARK_NODE_PARAGRAPH);
  cmark_node_append_child(paragraph, text);
  return paragraph;
}

}  // namespace

std::string EscapeHtml(absl::string_view text) {
  return absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string RenderMarkdown(const std::string& text) {
  constexpr int kPageHeadings = 3;
  constexpr int kSmallestHeading = 6;
  cmark_node* document =
      cmark_parse_document(text.data(), text.size(), CMARK_OPT_DEFAULT);
  std::vector<cmark_node*> active;
  cmark_iter* walk = cmark_iter_new(document);
  while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
    if (cmark_iter_get_event_type(walk) != CMARK_EVENT_ENTER) continue;
    cmark_node* node = cmark_iter_get_node(walk);
    cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE ||
        type == CMARK_NODE_IMAGE)
      active.push_back(node);
    if (type == CMARK_NODE_HEADING)
      cmark_node_set_heading_level(
          node, std::min(cmark_node_get_heading_level(node) + kPageHeadings,
                         kSmallestHeading));
  }
  cmark_iter_free(walk);
  for (cmark_node* node : active) {
    cmark_node_replace(node, HarmlessFormOf(node));
    cmark_node_free(node);
  }
  char* rendered = cmark_render_html(document, CMARK_OPT_DEFAULT);
  std::string html = rendered;
  std::free(rendered);
  cmark_node_free(document);
  return html;
}

}  // namespace dawn
