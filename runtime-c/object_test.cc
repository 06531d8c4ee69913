#include "runtime-c/object.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <set>
#include <vector>

#include "gtest/gtest.h"

namespace {

TEST(Objects, TheVacancyOutlivesItsCount) {
  dawn_ref holder = dawn_new(1, 0, 1);
  holder->w[0].r = DAWN_VACANCY;
  dawn_vacancy.head.count = 1;
  dawn_drop(holder);
  dawn_ref fresh = dawn_new(1, 0, 0);
  EXPECT_NE(fresh, DAWN_VACANCY);
  EXPECT_EQ(dawn_vacancy.head.words, 0);
  dawn_drop(fresh);
}

// A sanitizer's objects come from malloc.
#ifndef DAWN_CHECKED
constexpr size_t kMany = 100000;

std::vector<dawn_ref> Allocate(size_t words) {
  std::vector<dawn_ref> objects(kMany);
  for (dawn_ref& object : objects) object = dawn_new(words, 0, 1);
  return objects;
}

// As one chain, in a random order.
void DropTogether(std::vector<dawn_ref> objects) {
  std::shuffle(objects.begin(), objects.end(), std::mt19937(1));
  dawn_ref chain = DAWN_VACANCY;
  for (dawn_ref object : objects) {
    object->w[0].r = chain;
    chain = object;
  }
  dawn_drop(chain);
}

TEST(Objects, WhatALargeStructureLeavesIsUsedAgainInOrder) {
  std::vector<dawn_ref> objects = Allocate(5);
  std::set<dawn_ref> kept;
  for (size_t i = 0; i < kMany; i += 10) kept.insert(objects[i]);
  std::erase_if(objects,
                [&](dawn_ref object) { return kept.contains(object); });
  DropTogether(objects);
  std::vector<dawn_ref> again = Allocate(5);
  size_t steps_back = 0;
  for (size_t i = 1; i < kMany; ++i) steps_back += again[i] < again[i - 1];
  EXPECT_LT(steps_back, kMany / 20);
  kept.insert(again.begin(), again.end());
  EXPECT_EQ(kept.size(), kMany + kMany / 10);
}

TEST(Objects, AnEmptyPageServesAnotherSize) {
  std::vector<dawn_ref> large = Allocate(9);
  // The first to be freed stay in their free list, and so keep their pages.
  dawn_ref chain = DAWN_VACANCY;
  std::set<uintptr_t> kilobytes;
  for (dawn_ref object : large) {
    kilobytes.insert(reinterpret_cast<uintptr_t>(object) >> 10);
    object->w[0].r = chain;
    chain = object;
  }
  dawn_drop(chain);
  EXPECT_GT(
      std::ranges::count_if(Allocate(7),
                            [&](dawn_ref object) {
                              return kilobytes.contains(
                                  reinterpret_cast<uintptr_t>(object) >> 10);
                            }),
      kMany / 2);
}
#endif

}  // namespace
