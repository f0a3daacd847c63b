package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the fields of a native layout from a JSON object, which must have them all. */
final class LayoutWriter implements Fields {
    private final ValueWriter out;
    private final JsonValue edit;
    private final Value.Struct original;
    private final Set<String> written = new HashSet<>();

    LayoutWriter(ValueWriter out, JsonValue edit, @Nullable Value original) {
        this.out = out;
        this.edit = edit;
        this.original = original instanceof Value.Struct struct ? struct : Value.Struct.EMPTY;
    }

    /** Refuses the members that the layout did not ask for. */
    void finish() throws PakfsException {
        edit.allowOnly(written);
    }

    @Override
    public void field(String name, ValueSerializer serializer) throws PakfsException {
        serializer.write(out, member(name), before(name));
    }

    @Override
    public long integer(String name, IntegerSerializer serializer) throws PakfsException {
        field(name, serializer);
        return serializer.parse(member(name), before(name));
    }

    @Override
    public boolean flag(String name) throws PakfsException {
        field(name, BoolSerializer.FOUR_BYTES);
        return member(name).bool();
    }

    @Override
    public String text(String name, ValueSerializer serializer) throws PakfsException {
        field(name, serializer);
        return member(name).isNull() ? "" : member(name).string();
    }

    @Override
    public boolean isPresent(String name) {
        written.add(name);
        out.bytes.i32(edit.has(name) ? 1 : 0);
        return edit.has(name);
    }

    @Override
    public void expect(IntegerSerializer serializer, long value) {
        serializer.write(out, value);
    }

    @Override
    public int countOf(String name) throws PakfsException {
        int count = MapSerializer.count(member(name));
        out.bytes.i32(count);
        return count;
    }

    @Override
    public void entries(String name, int count, MapSerializer serializer) throws PakfsException {
        serializer.writeEntries(out, member(name), before(name));
    }

    @Override
    public boolean since(EngineVersion threshold) throws PakfsException {
        return out.since(threshold, edit);
    }

    @Override
    public PakfsException fail(String problem) {
        return edit.refuse(problem, "Restore or remove this value");
    }

    private JsonValue member(String name) throws PakfsException {
        written.add(name);
        // A misspelt member is a likelier mistake than a missing one, and the more useful thing to point at.
        for (String typed : edit.has(name) ? Set.<String>of() : edit.members().keySet()) {
            if (!original.members().isEmpty()
                    && original.get(name).isPresent()
                    && original.get(typed).isEmpty()) {
                edit.allowOnly(original.members().stream().map(Member::key).toList());
            }
        }
        return edit.member(name);
    }

    private @Nullable Value before(String name) {
        return original.get(name).orElse(null);
    }
}
