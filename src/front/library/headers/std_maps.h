// <map> and <set>, as sorted vectors of pointers. The unordered forms are sorted too.

namespace std {

template <class T> struct __node_iterator {
    T* const* slot;
    T& operator*() const { return **slot; }
    T* operator->() const { return *slot; }
    __node_iterator& operator++() { ++slot; return *this; }
    __node_iterator& operator--() { --slot; return *this; }
    __node_iterator operator++(int) { return {slot++}; }
    bool operator==(__node_iterator other) const { return slot == other.slot; }
    bool operator!=(__node_iterator other) const { return slot != other.slot; }
};

template <class Key, class Entry, class Less> class __sorted {
    vector<Entry*> __nodes;

    static const Key& __key(const Entry& entry) {
        if constexpr (__same<Key, Entry>::value) return entry;
        else return entry.first;
    }

  public:
    typedef Key key_type;
    typedef Entry value_type;
    typedef __node_iterator<Entry> iterator, const_iterator;

    __sorted() {}
    __sorted(const __sorted& other) { insert(other.begin(), other.end()); }
    ~__sorted() { clear(); }
    __sorted& operator=(__sorted other) { __nodes.swap(other.__nodes); return *this; }

    iterator begin() const { return {__nodes.begin()}; }
    iterator end() const { return {__nodes.end()}; }
    size_t size() const { return __nodes.size(); }
    bool empty() const { return __nodes.empty(); }
    void reserve(size_t count) {}
    void clear() {
        for (Entry* node : __nodes) delete node;
        __nodes.clear();
    }

    iterator lower_bound(const Key& key) const {
        return {std::lower_bound(__nodes.begin(), __nodes.end(), key, [](Entry* node, const Key& sought) {
            return Less()(__key(*node), sought);
        })};
    }
    iterator find(const Key& key) const {
        iterator at = lower_bound(key);
        return at == end() || Less()(key, __key(*at)) ? end() : at;
    }
    size_t count(const Key& key) const { return find(key) != end(); }
    bool contains(const Key& key) const { return count(key); }

    pair<iterator, bool> insert(const Entry& entry) {
        iterator at = lower_bound(__key(entry));
        bool is_new = at == end() || Less()(__key(entry), __key(*at));
        if (is_new) at.slot = __nodes.insert(at.slot, new Entry(entry));
        return {at, is_new};
    }
    template <class It> void insert(It first, It last) {
        for (; first != last; ++first) insert(*first);
    }
    template <class... Parts> pair<iterator, bool> emplace(Parts... parts) { return insert(Entry(parts...)); }
    iterator erase(iterator at) {
        delete *at.slot;
        return {__nodes.erase(at.slot)};
    }
    size_t erase(const Key& key) { return count(key) ? erase(find(key)), 1 : 0; }
};

template <class Key, class Less = less<Key>> struct set : __sorted<Key, Key, Less> {
    set() {}
    set(initializer_list<Key> keys) { this->insert(keys.begin(), keys.end()); }
    template <class It> set(It first, It last) { this->insert(first, last); }
};

template <class Key, class T, class Less = less<Key>> struct map : __sorted<Key, pair<const Key, T>, Less> {
    typedef T mapped_type;
    map() {}
    map(initializer_list<pair<const Key, T>> entries) { this->insert(entries.begin(), entries.end()); }
    T& operator[](const Key& key) { return this->insert(pair<const Key, T>(key, T())).first->second; }
    T& at(const Key& key) const {
        if (!this->count(key)) throw out_of_range("map::at");
        return this->find(key)->second;
    }
};

template <class Key, class Hash = void> using unordered_set = set<Key>;
template <class Key, class T, class Hash = void> using unordered_map = map<Key, T>;

}
