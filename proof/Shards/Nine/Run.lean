import River.Nine.Search
theorem River.search_9_4 : River.Nine.search 115 = true := by native_decide
