// Keyed lists. A row whose key survives keeps its nodes and its tasks.
#include "logic/view.h"

namespace morph::ui {
namespace {

// Key is a row's key as text, which is how 1 and "1" come to be the same, or else its position.
struct Key {
  Value value;
  int position;
  Str text = {};

  bool positional() const { return is_nullish(value); }
  // is_plainly reports, without making text, that two keys are the same.
  bool is_plainly(const Key& other) const {
    return positional() ? other.positional() && position == other.position
                        : same_value(value, other.value);
  }
  bool operator==(const Key& other) const {
    return positional() || other.positional() ? is_plainly(other) : text == other.text;
  }
  uint64_t hash() {
    if (!positional() && text.empty()) text = text_of(value);
    return positional() ? mix(position, 0) : text.hash();
  }
};

class Row final : public Hole {
 public:
  // With no `make_view`, the item itself is shown.
  Row(Task* list, Key key, Value item, Value make_view)
      : Hole(list, is_nullish(make_view) ? &item_ : nullptr),
        key(key),
        item_(item),
        index_(number(key.position)),
        make_view_(make_view) {}

  void move(int position, Value item) {
    item_.write(item);
    if (position != key.position) index_.write(number(position));
    key.position = position;
  }

  uint64_t row_key() override { return mix(key.hash(), 1); }

  Key key;
  bool kept = false;

 private:
  void run() override {
    if (is_nullish(make_view_)) return Hole::run();
    const Context context(Context::kUntracked);
    show(call(make_view_, as_value(&item_), as_value(&index_)));
  }

  Signal item_, index_;
  const Value make_view_;
};

class List final : public Region {
 public:
  List(Template* plan, Mount at) : Region(at.owner), view_(at.view), slot_(plan->slot("items")) {
    make_view_ = item_at(view_->slots.peek(), plan->slot("row"));
    if (plan->slot("key") >= 0) key_of_ = item_at(view_->slots.peek(), plan->slot("key"));
  }
  List(Signal* source, Task* owner) : Region(owner), source_(source) {}

 private:
  Row& row(int i) const { return *static_cast<Row*>(children_[i]); }

  void run() override {
    Value items, keys;
    {
      const Context context(Context::kDeriving);
      Run run(*this);
      items = source_ ? source_->read() : items_of(view_->evaluate(slot_));
      keys = source_ ? keys_of_views(items) : keys_of_items(items, key_of_);
      run.finish();
    }
    const int count = length_of(keys);
    int same = 0;
    for (; same < count && same < children_.size() &&
           row(same).key.is_plainly({item_at(keys, same), same});
         same++) {
      row(same).move(same, item_at(items, same));
    }
    if (same < count || same < children_.size()) rearrange(items, keys);
  }

  // match returns the old row for each key, or null.
  Vec<Task*> match(Value keys) {
    HashSet<Row> old;
    HashSet<Key> seen;
    for (int i = 0; i < children_.size(); i++) old.add(row(i).key.hash(), &row(i));
    Vec<Key> all;
    Vec<Task*> rows;
    all.reserve(length_of(keys));
    rows.reserve(length_of(keys));
    for (int i = 0; i < length_of(keys); i++) {
      Key& key = all.push({item_at(keys, i), i});
      const bool unmoved = i < children_.size() && row(i).key.is_plainly(key);
      if (unmoved) key.text = row(i).key.text;
      const uint64_t hash = key.hash();
      if (seen.find(hash, [&](const Key& other) { return other == key; })) {
        throw_error((Buffer() << "two items of a list have the key ").quote(key.text).str());
      }
      seen.add(hash, &key);
      Row* found = unmoved ? &row(i) : old.find(hash, [&](const Row& r) { return r.key == key; });
      if (found) found->kept = true;
      rows.push(found);
    }
    return rows;
  }

  void rearrange(Value items, Value keys) {
    const Vec<Task*> rows = match(keys);
    // Cleanups and new rows run the program's code, which could change its array.
    Vec<Value> values;
    for (int i = 0; i < rows.size(); i++) values.push(item_at(items, i));
    for (int i = 0; i < children_.size(); i++) {
      if (!row(i).kept) row(i).dispose(), retire(row(i).group());
      row(i).kept = false;
    }
    // The old rows stay children until the end, so that a reload finds them if a new row throws.
    Vec<Node*> members;
    members.reserve(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      Row* row = static_cast<Row*>(rows[i]);
      if (row) {
        row->move(i, values[i]);
      } else {
        rows[i] = row = started(make<Row>(this, Key{item_at(keys, i), i}, values[i], make_view_));
      }
      members.push(&row->group());
    }
    set_children(rows);
    set_members(group_, members);
  }

  Signal* source_ = nullptr;
  View* view_ = nullptr;
  int slot_ = 0;
  Value make_view_ = {}, key_of_ = {};
};

}  // namespace

Region* mount_list(Template& plan, const Mount& at) { return started(make<List>(&plan, at)); }

Region* mount_array(Signal& items, Task* owner) { return started(make<List>(&items, owner)); }

}  // namespace morph::ui
