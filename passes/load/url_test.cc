#include "passes/load/url.h"

#include "gtest/gtest.h"

namespace dawn {
namespace {

TEST(Url, HidesEverySpellingOfAPassword) {
  for (const char* user : {"me:word", "token", "me:w@rd", "me:w/rd", "me:w#r?d",
                           "me:w rd", "me:w@r/d", "me@example.org:word"}) {
    EXPECT_EQ(WithoutSecrets(std::string("at https://") + user +
                             "@example.org/a@1.zip: no"),
              "at https://***@example.org/a@1.zip: no")
        << user;
  }
  EXPECT_EQ(WithoutSecrets("http://me:word@host"), "http://***@host");
  EXPECT_EQ(WithoutSecrets("https://host/a?token=x y"), "https://host/a?*** y");
}

TEST(Url, LeavesAnAtSignInAPath) {
  for (const char* url : {"https://host/@scope/a", "https://host:8/a@1",
                          "http://[::1]:8/a@1", "file:///a:b@c"}) {
    EXPECT_EQ(WithoutSecrets(url), url);
    EXPECT_EQ(WithSecretsEscaped(url), url);
  }
}

TEST(Url, KeepsTheColumnsOfAnExcerpt) {
  EXPECT_EQ(WithSecretsMasked(R"({ url = "http://é:b@h/?c", x = 1 })"),
            R"({ url = "http://***@h/?*", x = 1 })");
}

TEST(Url, EscapesOnlyWhatIsBare) {
  EXPECT_EQ(WithSecretsEscaped("http://me:a/b@c%21@h.org/a b"),
            "http://me:a%2Fb%40c%21@h.org/a%20b");
}

}  // namespace
}  // namespace dawn
