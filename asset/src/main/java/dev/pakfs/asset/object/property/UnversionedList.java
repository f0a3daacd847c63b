package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.property.Serializers.Place;
import dev.pakfs.asset.object.schema.Schema;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A property list with no names, types or sizes: a header selects slots of a schema, and their values follow. */
final class UnversionedList {
    /** A property's slot, and whether the header marked it as zero. */
    private record StoredSlot(int number, boolean isZero) implements Member.Storage {}

    private UnversionedList() {}

    static Value.Struct read(ValueReader in, TypeName type, MemberList members) throws PakfsException {
        int start = in.bytes.position();
        UnversionedHeader header = UnversionedHeader.read(in.bytes);
        byte[] headerBytes = Arrays.copyOfRange(in.bytes.data(), start, in.bytes.position());
        if (header.slots().length > 0) {
            Schema schema = in.schema(type);
            for (int i = 0; i < header.slots().length; i++) {
                readSlot(
                        in,
                        schema,
                        new StoredSlot(header.slots()[i], header.zeros().get(i)),
                        members);
            }
        }
        return new Value.Struct(type.name(), members.members(), headerBytes);
    }

    static Value zero(ValueReader in, TypeName type) throws PakfsException {
        Schema schema = in.schema(type);
        var members = new MemberList();
        for (int number = 0, count = schema.slotCount(); number < count; number++) {
            if (schema.slot(number) != null) {
                readSlot(in, schema, new StoredSlot(number, true), members);
            }
        }
        return new Value.Struct(type.name(), members.members());
    }

    static void write(ValueWriter out, TypeName type, JsonValue edit, Value.Struct original) throws PakfsException {
        if (edit.members().isEmpty() && original.members().isEmpty() && original.header() != null) {
            out.bytes.bytes(original.header());
            return;
        }
        Schema schema = out.schema(type, edit);
        Map<Integer, Member> before = new HashMap<>();
        Map<String, Integer> numbers = schema.slotNumbers();
        for (Member member : original.members()) {
            if (member.storage() instanceof StoredSlot stored) {
                before.put(stored.number, member);
                numbers.put(member.key(), stored.number);
            }
        }
        Map<Integer, JsonValue> bySlot = new TreeMap<>();
        for (Map.Entry<String, JsonValue> member : edit.members().entrySet()) {
            Integer number = numbers.get(member.getKey());
            if (number == null) {
                throw member.getValue()
                        .refuseUnknown(type.name() + " has no such property", member.getKey(), numbers.keySet());
            }
            bySlot.put(number, member.getValue());
        }
        var header = new UnversionedHeader(
                bySlot.keySet().stream().mapToInt(Integer::intValue).toArray(), new BitSet());
        var values = new ValueWriter(out.context);
        int position = 0;
        for (Map.Entry<Integer, JsonValue> slot : bySlot.entrySet()) {
            header.zeros()
                    .set(
                            position++,
                            writeSlot(values, schema, slot.getKey(), slot.getValue(), before.get(slot.getKey())));
        }
        writeHeader(out, header, schema, original.header());
        out.bytes.bytes(values.bytes.toArray());
    }

    private static void readSlot(ValueReader in, Schema schema, StoredSlot stored, MemberList members)
            throws PakfsException {
        Schema.Slot slot = schema.slot(stored.number);
        if (slot == null) {
            throw schema.missingAncestor()
                    .map(in::lacksSchema)
                    .orElseGet(() -> in.fail("it stores property number " + stored.number + ", which " + schema.name()
                            + " does not have"));
        }
        ValueSerializer serializer = Serializers.of(slot.type(), Place.SLOT);
        members.add(
                slot.key(),
                stored.isZero ? in.zeroMember(slot.key(), serializer) : in.member(slot.key(), serializer),
                stored);
    }

    /**
     * Returns true, and writes nothing, if the property was marked as zero and is unchanged. A new zero is written out,
     * since only the engine knows which types may be marked.
     */
    private static boolean writeSlot(
            ValueWriter out, Schema schema, int number, JsonValue edit, @Nullable Member before) throws PakfsException {
        if (before != null
                && before.storage() instanceof StoredSlot stored
                && stored.isZero
                && out.context
                        .comparison()
                        .firstDifference(edit, before.value())
                        .isEmpty()) {
            return true;
        }
        Serializers.of(Objects.requireNonNull(schema.slot(number)).type(), Place.SLOT)
                .write(out, edit, before == null ? null : before.value());
        return false;
    }

    /** Other tools cut fragments in their own ways, so a header that still says the right thing keeps its bytes. */
    private static void writeHeader(ValueWriter out, UnversionedHeader header, Schema schema, byte @Nullable [] before)
            throws PakfsException {
        var made = new ByteWriter();
        header.write(made, schema.slotCount());
        boolean keep = before != null
                && header.selectsTheSameAs(UnversionedHeader.read(
                        new ByteReader(before, problem -> PakfsException.damaged(schema.name(), problem))));
        out.bytes.bytes(before != null && keep ? before : made.toArray());
    }
}
