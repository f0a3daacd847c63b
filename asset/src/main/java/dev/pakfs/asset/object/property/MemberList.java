package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the properties of one list. A key that repeats, as when a class hides its super's property, gets {@code #2}. */
public final class MemberList {
    private final List<Member> members = new ArrayList<>();
    private final Map<String, Integer> uses = new HashMap<>();

    public List<Member> members() {
        return members;
    }

    void add(String key, Value value, Member.@Nullable Storage storage) {
        int use = uses.merge(key, 1, Integer::sum);
        if (use == 1) {
            members.add(new Member(key, value, storage));
        } else {
            add(key + "#" + use, value, storage);
        }
    }
}
