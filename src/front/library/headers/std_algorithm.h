// <algorithm>, <numeric> and <iterator>.

namespace std {

template <class Range> constexpr auto begin(Range& range) { return range.begin(); }
template <class Range> constexpr auto end(Range& range) { return range.end(); }
template <class Range> constexpr size_t size(const Range& range) { return range.size(); }
template <class T, size_t N> constexpr T* begin(T (&elements)[N]) { return elements; }
template <class T, size_t N> constexpr T* end(T (&elements)[N]) { return elements + N; }
template <class T, size_t N> constexpr size_t size(const T (&elements)[N]) { return N; }
template <class It> long distance(It first, It last) { return last - first; }
template <class It> It next(It at, long steps = 1) { return at + steps; }
template <class It> It prev(It at, long steps = 1) { return at - steps; }
template <class It> void advance(It& at, long steps) { at += steps; }

template <class T> struct __reverse_iterator {
    T* after;
    T& operator*() const { return after[-1]; }
    T* operator->() const { return after - 1; }
    T& operator[](long index) const { return after[-1 - index]; }
    __reverse_iterator& operator++() { --after; return *this; }
    __reverse_iterator& operator--() { ++after; return *this; }
    __reverse_iterator operator++(int) { return {after--}; }
    __reverse_iterator operator+(long steps) const { return {after - steps}; }
    __reverse_iterator operator-(long steps) const { return {after + steps}; }
    long operator-(__reverse_iterator other) const { return other.after - after; }
    bool operator==(__reverse_iterator other) const { return after == other.after; }
    bool operator!=(__reverse_iterator other) const { return after != other.after; }
};

template <class Container> struct back_insert_iterator {
    Container* container;
    back_insert_iterator& operator*() { return *this; }
    back_insert_iterator& operator++() { return *this; }
    void operator=(const typename Container::value_type& value) { container->push_back(value); }
};
template <class Container> back_insert_iterator<Container> back_inserter(Container& container) {
    return {&container};
}

#define EXTREMUM(name, is_better) \
    template <class T, class Less> constexpr const T& name(const T& best, const T& other, Less before) { \
        return is_better ? other : best; \
    } \
    template <class It, class Less = less<>> It name##_element(It first, It last, Less before = Less()) { \
        It found = first; \
        for (; first != last; ++first) { \
            const auto &best = *found, &other = *first; \
            if (is_better) found = first; \
        } \
        return found; \
    } \
    template <class T> T name(initializer_list<T> values) { \
        return *std::name##_element(values.begin(), values.end()); \
    }
template <class T> constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
EXTREMUM(min, before(other, best))
EXTREMUM(max, before(best, other))
template <class It> pair<It, It> minmax_element(It first, It last) {
    return {std::min_element(first, last), std::max_element(first, last, less_equal<>())};
}
template <class T> constexpr const T& clamp(const T& value, const T& low, const T& high) {
    return value < low ? low : high < value ? high : value;
}

// Whether ranges of these two iterators may be copied as bytes.
template <class From, class To> struct __is_bulk { static constexpr bool value = false; };
template <class T, class U> struct __is_bulk<T*, U*> {
    static constexpr bool value = __same<const T, const U>::value && __is_trivially_copyable(U);
};

// Fills by doubling, which costs nothing for whole pages.
void __repeat_bytes(void* to, const void* element, size_t size, size_t count) {
    const char* bytes = (const char*)element;
    size_t same = 1, total = size * count;
    while (same < size && bytes[same] == *bytes) same++;
    if (same == size) {
        __set_bytes(to, *bytes, total);
        return;
    }
    __move_bytes(to, element, size);
    for (size_t done = size; done < total; done *= 2)
        __move_bytes((char*)to + done, to, ::min(done, total - done));
}

#define EACH for (; first != last; ++first)

template <class It, class T> void fill(It first, It last, const T& value) {
    if constexpr (__is_bulk<It, It>::value) {
        if (!__builtin_is_device() && last - first > 64) {
            remove_pointer_t<It> element = value;
            return __repeat_bytes(first, &element, sizeof element, last - first);
        }
    }
    EACH *first = value;
}
template <class It, class Out> Out copy(It first, It last, Out out) {
    if constexpr (__is_bulk<It, Out>::value) {
        if (!__builtin_is_device())
            return __move_bytes(out, first, (last - first) * sizeof *out), out + (last - first);
    }
    EACH *out = *first, ++out;
    return out;
}
template <class It, class T> It fill_n(It first, size_t count, const T& value) {
    std::fill(first, first + count, value);
    return first + count;
}
template <class It, class Out> Out copy_n(It first, size_t count, Out out) {
    return std::copy(first, first + count, out);
}
template <class It, class Out, class Test> Out copy_if(It first, It last, Out out, Test test) {
    EACH if (test(*first)) *out = *first, ++out;
    return out;
}

template <class It, class F> F for_each(It first, It last, F visit) {
    EACH visit(*first);
    return visit;
}
template <class It, class F> void generate(It first, It last, F make) { EACH *first = make(); }
template <class It, class F> It generate_n(It first, size_t count, F make) {
    std::generate(first, first + count, make);
    return first + count;
}
template <class It, class T> void iota(It first, It last, T value) { EACH *first = value, ++value; }
template <class It, class T> void replace(It first, It last, const T& old, const T& fresh) {
    EACH if (*first == old) *first = fresh;
}
template <class It, class Out, class F> Out transform(It first, It last, Out out, F apply) {
    EACH *out = apply(*first), ++out;
    return out;
}
template <class It, class Other, class Out, class F>
Out transform(It first, It last, Other other, Out out, F apply) {
    EACH *out = apply(*first, *other), ++other, ++out;
    return out;
}

template <class It, class Test> It find_if(It first, It last, Test test) {
    EACH if (test(*first)) break;
    return first;
}
template <class It, class Test> long count_if(It first, It last, Test test) {
    long found = 0;
    EACH if (test(*first)) found++;
    return found;
}
template <class It, class Test> It remove_if(It first, It last, Test test) {
    It out = first;
    EACH if (!test(*first)) *out = *first, ++out;
    return out;
}
#define BY_VALUE(name) \
    template <class It, class T> auto name(It first, It last, const T& value) { \
        return std::name##_if(first, last, [&](decltype(*first) each) { return each == value; }); \
    }
BY_VALUE(find) BY_VALUE(count) BY_VALUE(remove)

template <class It, class Test> bool any_of(It first, It last, Test test) {
    return std::find_if(first, last, test) != last;
}
template <class It, class Test> bool none_of(It first, It last, Test test) {
    return !std::any_of(first, last, test);
}
template <class It, class Test> bool all_of(It first, It last, Test test) {
    EACH if (!test(*first)) return false;
    return true;
}
template <class It, class Other, class Same = equal_to<>>
pair<It, Other> mismatch(It first, It last, Other other, Same same = Same()) {
    while (first != last && same(*first, *other)) ++first, ++other;
    return {first, other};
}
template <class It, class Other, class Same = equal_to<>>
bool equal(It first, It last, Other other, Same same = Same()) {
    if constexpr (__same<Other, Same>::value)
        return last - first == same - other && std::equal(first, last, other);
    else return std::mismatch(first, last, other, same).first == last;
}

template <class It> void reverse(It first, It last) {
    for (; last - first > 1; ++first) std::swap(*first, *--last);
}
template <class It> It rotate(It first, It middle, It last) {
    std::reverse(first, middle);
    std::reverse(middle, last);
    std::reverse(first, last);
    return first + (last - middle);
}
template <class It> It unique(It first, It last) {
    It start = first, out = first;
    EACH if (out == start || !(out[-1] == *first)) *out = *first, ++out;
    return out;
}

#define BOUND(name, goes_right) \
    template <class It, class T, class Less = less<>> \
    It name(It first, It last, const T& value, Less before = Less()) { \
        while (first != last) { \
            It middle = first + (last - first) / 2; \
            if (goes_right) first = middle + 1; \
            else last = middle; \
        } \
        return first; \
    }
BOUND(lower_bound, before(*middle, value))
BOUND(upper_bound, !before(value, *middle))
template <class It, class T> bool binary_search(It first, It last, const T& value) {
    return std::lower_bound(first, last, value) != std::upper_bound(first, last, value);
}

template <class It, class Less = less<>> bool is_sorted(It first, It last, Less before = Less()) {
    for (; last - first > 1; ++first)
        if (before(first[1], *first)) return false;
    return true;
}

template <class It, class Less> void __insertion_sort(It items, long count, Less& before) {
    for (long i = 1; i < count; i++) {
        auto value = std::move(items[i]);
        long hole = i;
        for (; hole > 0 && before(value, items[hole - 1]); hole--) items[hole] = std::move(items[hole - 1]);
        items[hole] = std::move(value);
    }
}

// Pivots are chosen as libstdc++ chooses them, so that equal elements end in the same order.
template <class It, class Less> void __quicksort(It items, long count, Less& before) {
    auto below = [&](long i, long j) -> bool { return before(items[i], items[j]); };
    while (count > 16) {
        long a = 1, b = count / 2, c = count - 1;
        long median = below(a, b) ? (below(b, c) ? b : below(a, c) ? c : a)
                                 : (below(a, c) ? a : below(b, c) ? c : b);
        std::swap(items[0], items[median]);
        long low = 1;
        for (long high = count;; low++) {
            while (below(low, 0)) low++;
            while (below(0, --high)) {}
            if (low >= high) break;
            std::swap(items[low], items[high]);
        }
        std::__quicksort(items + low, count - low, before);
        count = low;
    }
    std::__insertion_sort(items, count, before);
}

template <class It, class Less = less<>> void sort(It first, It last, Less before = Less()) {
    std::__quicksort(first, last - first, before);
}
template <class It, class Less = less<>>
void partial_sort(It first, It middle, It last, Less before = Less()) {
    std::sort(first, last, before);
}
template <class It, class Less = less<>> void nth_element(It first, It nth, It last, Less before = Less()) {
    std::sort(first, last, before);
}

template <class A, class B, class Out, class Less = less<>>
Out merge(A a, A a_end, B b, B b_end, Out out, Less before = Less()) {
    for (; a != a_end || b != b_end; ++out) {
        if (a == a_end || (b != b_end && before(*b, *a))) *out = *b++;
        else *out = *a++;
    }
    return out;
}

template <class It, class Less = less<>> void stable_sort(It first, It last, Less before = Less()) {
    if (last - first <= 16) return std::__insertion_sort(first, last - first, before);
    It middle = first + (last - first) / 2;
    std::stable_sort(first, middle, before);
    std::stable_sort(middle, last, before);
    auto* merged = new remove_reference_t<decltype(*first)>[last - first];
    std::copy(merged, std::merge(first, middle, middle, last, merged, before), first);
    delete[] merged;
}

template <class It> void random_shuffle(It first, It last) {
    for (long i = 1; i < last - first; i++) std::swap(first[i], first[rand() % (i + 1)]);
}

template <class It, class T, class Combine = plus<>>
T accumulate(It first, It last, T total, Combine combine = Combine()) {
    EACH total = combine(total, *first);
    return total;
}
template <class It, class T = remove_cvref_t<decltype(*declval<It>())>, class Combine = plus<>>
T reduce(It first, It last, T total = T(), Combine combine = Combine()) {
    return std::accumulate(first, last, total, combine);
}

template <class It, class Other, class T> T inner_product(It first, It last, Other other, T total) {
    EACH total = total + *first * *other, ++other;
    return total;
}
template <class It, class T, class Combine, class F>
T transform_reduce(It first, It last, T total, Combine combine, F apply) {
    EACH total = combine(total, apply(*first));
    return total;
}
template <class It, class Out, class T> Out exclusive_scan(It first, It last, Out out, T total) {
    EACH *out = std::exchange(total, total + *first), ++out;
    return out;
}
template <class It, class Out> Out partial_sum(It first, It last, Out out) {
    remove_cvref_t<decltype(*first)> total = {};
    EACH *out = total = total + *first, ++out;
    return out;
}
template <class It, class Out> Out inclusive_scan(It first, It last, Out out) {
    return std::partial_sum(first, last, out);
}

template <class A, class B> constexpr auto gcd(A a, B b) -> decltype(a + b) {
    return b ? std::gcd(b, a % b) : a < 0 ? -a : a;
}
template <class A, class B> constexpr auto lcm(A a, B b) { return a / std::gcd(a, b) * b; }

}
