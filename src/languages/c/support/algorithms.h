// sort and pop_heap, making the same moves as g++'s, so that items which compare equal end up in
// the same order. overlays.h includes this once for each.

#include <__algorithm/comp.h>
#include <__algorithm/iter_swap.h>
#include <__utility/move.h>

#ifdef SAMPLE_RUN_SORT
#undef SAMPLE_RUN_SORT
_LIBCPP_BEGIN_NAMESPACE_STD

// Splits the range around medians until each part has at most 16 items, or that takes too long.
template <class _Iterator, class _Less>
_LIBCPP_CONSTEXPR_SINCE_CXX20 void __split(_Iterator __first, _Iterator __last, int __depth, _Less &__less) {
  while (__last - __first > 16) {
    if (__depth-- == 0) return std::partial_sort(__first, __last, __last, __less);
    _Iterator __a = __first + 1, __b = __first + (__last - __first) / 2, __c = __last - 1;
    std::iter_swap(__first, __less(*__a, *__b) ? (__less(*__b, *__c) ? __b : __less(*__a, *__c) ? __c : __a)
                                               : (__less(*__a, *__c) ? __a : __less(*__b, *__c) ? __c : __b));
    for (__c = __last;; ++__a) {
      while (__less(*__a, *__first)) ++__a;
      do --__c;
      while (__less(*__first, *__c));
      if (!(__a < __c)) break;
      std::iter_swap(__a, __c);
    }
    std::__split(__a, __last, __depth, __less);
    __last = __a;
  }
}

template <class _Iterator, class _Less>
_LIBCPP_CONSTEXPR_SINCE_CXX20 void sort(_Iterator __first, _Iterator __last, _Less __less) {
  if (__first == __last) return;
  std::__split(__first, __last, 2 * (31 - __builtin_clz(__last - __first)), __less);
  for (_Iterator __next = __first + 1; __next != __last; ++__next) {
    bool __is_least = __next - __first < 16 && __less(*__next, *__first);
    typename iterator_traits<_Iterator>::value_type __item = std::move(*__next);
    _Iterator __hole = __next;
    for (; __hole != __first && (__is_least || __less(__item, *(__hole - 1))); --__hole)
      *__hole = std::move(*(__hole - 1));
    *__hole = std::move(__item);
  }
}

template <class _Iterator>
_LIBCPP_CONSTEXPR_SINCE_CXX20 void sort(_Iterator __first, _Iterator __last) {
  std::sort(__first, __last, __less<>());
}

_LIBCPP_END_NAMESPACE_STD
#endif

#ifdef SAMPLE_RUN_POP_HEAP
#undef SAMPLE_RUN_POP_HEAP
_LIBCPP_BEGIN_NAMESPACE_STD

// The hole at the top sinks to the bottom, to the right where children are equal. The last item
// then rises from there.
template <class _Iterator, class _Less>
_LIBCPP_CONSTEXPR_SINCE_CXX20 void pop_heap(_Iterator __first, _Iterator __last, _Less __less) {
  long __size = __last - __first - 1, __hole = 0;
  if (__size < 1) return;
  typename iterator_traits<_Iterator>::value_type __item = std::move(__first[__size]);
  __first[__size] = std::move(*__first);
  for (long __child; (__child = 2 * __hole + 2) <= __size; __hole = __child) {
    if (__child == __size || __less(__first[__child], __first[__child - 1])) __child--;
    __first[__hole] = std::move(__first[__child]);
  }
  for (; __hole > 0 && __less(__first[(__hole - 1) / 2], __item); __hole = (__hole - 1) / 2)
    __first[__hole] = std::move(__first[(__hole - 1) / 2]);
  __first[__hole] = std::move(__item);
}

template <class _Iterator>
_LIBCPP_CONSTEXPR_SINCE_CXX20 void pop_heap(_Iterator __first, _Iterator __last) {
  std::pop_heap(__first, __last, __less<>());
}

_LIBCPP_END_NAMESPACE_STD
#endif
