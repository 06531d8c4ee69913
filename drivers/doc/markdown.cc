#include "drivers/doc/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "drivers/doc/highlight.h"

namespace dawn {
namespace {

using Document = std::unique_ptr<cmark_node, decltype(&cmark_node_free)>;

Document Parse(const std::string& text) {
  cmark_gfm_core_extensions_ensure_registered();
  cmark_parser* parser = cmark_parser_new(CMARK_OPT_VALIDATE_UTF8);
  cmark_parser_attach_syntax_extension(parser,
                                       cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser, text.data(), text.size());
  Document document(cmark_parser_finish(parser), cmark_node_free);
  cmark_parser_free(parser);
  return document;
}

// cmark's default is its safe mode, which empties an address that could run.
std::string HtmlOf(const Document& document) {
  char* rendered =
      cmark_render_html(document.get(), CMARK_OPT_DEFAULT, nullptr);
  std::string html = rendered;
  std::free(rendered);
  return html;
}

// `root` and all under it, each before its children.
std::vector<cmark_node*> NodesOf(cmark_node* root) {
  std::vector<cmark_node*> nodes;
  cmark_iter* walk = cmark_iter_new(root);
  while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
    if (cmark_iter_get_event_type(walk) == CMARK_EVENT_ENTER)
      nodes.push_back(cmark_iter_get_node(walk));
  }
  cmark_iter_free(walk);
  return nodes;
}

bool Is(cmark_node* node, absl::string_view type) {
  return node != nullptr && type == cmark_node_get_type_string(node);
}

// The words of a node itself, without those of its children.
std::string OwnText(cmark_node* node) {
  if (const char* literal = cmark_node_get_literal(node)) return literal;
  bool is_inline = Is(node, "emph") || Is(node, "strong") || Is(node, "link") ||
                   Is(node, "image");
  return is_inline ? "" : " ";
}

std::string Tidied(absl::string_view text) {
  return absl::StrJoin(
      absl::StrSplit(text, absl::ByAnyChar(" \t\n"), absl::SkipEmpty()), " ");
}

std::string TextOf(cmark_node* root) {
  std::string text;
  for (cmark_node* node : NodesOf(root)) text += OwnText(node);
  return Tidied(text);
}

cmark_node* WithChildrenOf(cmark_node* node, cmark_node* heir) {
  while (cmark_node* child = cmark_node_first_child(node))
    cmark_node_append_child(heir, child);
  return heir;
}

void Replace(cmark_node* node, cmark_node* replacement) {
  cmark_node_replace(node, replacement);
  cmark_node_free(node);
}

// A block that is written as it is, around its children.
cmark_node* Markup(const std::string& before, const std::string& after = "") {
  cmark_node* node = cmark_node_new(CMARK_NODE_CUSTOM_BLOCK);
  cmark_node_set_on_enter(node, before.c_str());
  cmark_node_set_on_exit(node, after.c_str());
  return node;
}

cmark_node* LinkTo(const std::string& url) {
  cmark_node* link = cmark_node_new(CMARK_NODE_LINK);
  cmark_node_set_url(link, url.c_str());
  return link;
}

// What comments and articles do alike.
void Rewrite(cmark_node* node, const std::string& default_language) {
  if (Is(node, "html_inline") || Is(node, "html_block")) {
    cmark_node* text = cmark_node_new(CMARK_NODE_TEXT);
    cmark_node_set_literal(text, cmark_node_get_literal(node));
    cmark_node* whole = text;
    if (Is(node, "html_block")) {
      whole = cmark_node_new(CMARK_NODE_PARAGRAPH);
      cmark_node_append_child(whole, text);
    }
    Replace(node, whole);
  } else if (Is(node, "image")) {
    Replace(node, WithChildrenOf(node, LinkTo(cmark_node_get_url(node))));
  } else if (Is(node, "code_block")) {
    std::string info = cmark_node_get_fence_info(node);
    Replace(node,
            Markup(CodeBlock(info.empty() ? default_language
                                          : info.substr(0, info.find(' ')),
                             cmark_node_get_literal(node))));
  } else if (Is(node, "table")) {
    cmark_node_insert_before(node, Markup("<div class=\"table\">"));
    cmark_node_insert_after(node, Markup("</div>"));
  }
}

// Lower case, with `-` for a space, and without punctuation.
std::string Slug(const std::string& title) {
  std::string slug;
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(title.data());
  for (size_t at = 0; at < title.size();) {
    utf8proc_int32_t c = 0;
    at += std::max<utf8proc_ssize_t>(
        1, utf8proc_iterate(bytes + at, title.size() - at, &c));
    utf8proc_category_t category = utf8proc_category(c);
    if (c == ' ' || c == '-') {
      slug += '-';
    } else if (category >= UTF8PROC_CATEGORY_LU &&
               category <= UTF8PROC_CATEGORY_PC) {
      utf8proc_uint8_t lower[4];
      slug.append(lower,
                  lower + utf8proc_encode_char(utf8proc_tolower(c), lower));
    }
  }
  return slug;
}

bool IsComment(cmark_node* node) {
  if (!Is(node, "html_block") && !Is(node, "html_inline")) return false;
  absl::string_view text =
      absl::StripAsciiWhitespace(cmark_node_get_literal(node));
  return absl::StartsWith(text, "<!--") && text.find("-->") + 3 == text.size();
}

// A line such as "`src/main.dawn`:", above a block.
bool IsCaption(cmark_node* node) {
  cmark_node* name = cmark_node_first_child(node);
  cmark_node* colon = cmark_node_last_child(node);
  return Is(node, "paragraph") && Is(cmark_node_next(node), "code_block") &&
         Is(name, "code") && cmark_node_next(name) == colon &&
         OwnText(colon) == ":";
}

class ArticleWriter {
 public:
  explicit ArticleWriter(const Addresses& addresses) : addresses_(addresses) {}

  Article Run(const std::string& text) {
    Document document = Parse(text);
    std::vector<cmark_node*> nodes = NodesOf(document.get());
    for (cmark_node* node : nodes) Read(node);
    // A node is rewritten before its children, which it hands to its heir.
    for (cmark_node* node : nodes) Write(node);
    for (Section& section : sections_) {
      section.prose = Tidied(section.prose);
      section.code = Tidied(section.code);
    }
    return {HtmlOf(document), std::move(sections_)};
  }

 private:
  void Read(cmark_node* node) {
    if (IsComment(node)) return;
    cmark_node* parent = cmark_node_parent(node);
    if (Is(node, "heading") || Is(node, "link") || Is(node, "image") ||
        in_links_.contains(parent))
      in_links_.insert(node);
    if (Is(node, "heading") || in_headings_.contains(parent))
      in_headings_.insert(node);
    if (Is(node, "heading")) StartSection(node);
    if (in_headings_.contains(node)) return;
    Section& section = sections_.back();
    if (Is(node, "code_block")) {
      section.code += OwnText(node);
    } else {
      section.prose += Is(node, "table_cell") ? " · " : OwnText(node);
    }
    if (Is(node, "table_row") || Is(node, "item")) is_row_open_ = true;
    if (parent != nullptr && Is(parent, "document")) is_row_open_ = false;
    if (Is(node, "link") && std::exchange(is_row_open_, false))
      section.listed.emplace_back(TextOf(node), cmark_node_get_url(node));
  }

  void StartSection(cmark_node* heading) {
    std::string title = TextOf(heading);
    std::string slug = Slug(title);
    std::string anchor = slug;
    for (int n = 1; anchor.empty() || !anchors_.insert(anchor).second; ++n)
      anchor = absl::StrCat(slug, "-", n);
    sections_.push_back({cmark_node_get_heading_level(heading), title, anchor});
  }

  void Write(cmark_node* node) {
    if (IsComment(node)) {
      cmark_node_free(node);
    } else if (Is(node, "heading")) {
      const Section& section = sections_[++headings_written_];
      std::string tag = absl::StrCat("h", section.level);
      Replace(node,
              WithChildrenOf(node, Markup(absl::StrCat("<", tag, " id=\"",
                                                       section.anchor, "\">"),
                                          absl::StrCat("</", tag, ">"))));
    } else if (IsCaption(node)) {
      cmark_node_insert_before(node, Markup("<div class=\"caption\">"));
      cmark_node_insert_after(node, Markup("</div>"));
    } else if ((Is(node, "link") || Is(node, "image")) &&
               !IsAbsoluteUrl(cmark_node_get_url(node))) {
      Redirect(node);
    } else if (Is(node, "code") && !in_links_.contains(node)) {
      std::string url = addresses_.of_code(OwnText(node));
      if (url.empty()) return;
      cmark_node* link = LinkTo(url);
      cmark_node_insert_before(node, link);
      cmark_node_append_child(link, node);
    } else {
      Rewrite(node, "text");
    }
  }

  void Redirect(cmark_node* link) {
    std::string url = addresses_.of_link(cmark_node_get_url(link));
    if (!url.empty()) {
      cmark_node_set_url(link, url.c_str());
      return;
    }
    while (cmark_node* child = cmark_node_first_child(link))
      cmark_node_insert_before(link, child);
    cmark_node_free(link);
  }

  const Addresses& addresses_;
  std::vector<Section> sections_{1};
  size_t headings_written_ = 0;
  std::set<std::string> anchors_;
  std::set<cmark_node*> in_headings_;
  // Where no other link may be put.
  std::set<cmark_node*> in_links_;
  bool is_row_open_ = false;
};

}  // namespace

std::string RenderComment(const std::string& text) {
  constexpr int kPageHeadings = 3;
  constexpr int kSmallestHeading = 6;
  Document document = Parse(text);
  for (cmark_node* node : NodesOf(document.get())) {
    if (Is(node, "heading"))
      cmark_node_set_heading_level(
          node, std::min(cmark_node_get_heading_level(node) + kPageHeadings,
                         kSmallestHeading));
    Rewrite(node, "dawn");
  }
  return HtmlOf(document);
}

std::vector<std::string> PlainParts(const std::string& text) {
  Document document = Parse(text);
  std::vector<std::string> parts(1);
  for (cmark_node* node : NodesOf(document.get())) {
    if (Is(node, "code")) {
      parts.insert(parts.end(), {OwnText(node), ""});
    } else if (!Is(node, "code_block")) {
      parts.back() += OwnText(node);
    }
  }
  absl::StripLeadingAsciiWhitespace(&parts[0]);
  return parts;
}

Article RenderArticle(const std::string& text, const Addresses& addresses) {
  return ArticleWriter(addresses).Run(text);
}

bool IsAbsoluteUrl(const std::string& url) {
  return url.find(':') < url.find_first_of("/?#") ||
         absl::StartsWith(url, "//");
}

}  // namespace dawn
