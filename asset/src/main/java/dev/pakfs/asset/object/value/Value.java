package dev.pakfs.asset.object.value;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One stored value. Where the engine has several ways to store the same value, the one that was used is kept too, so
 * that it can be written back. Compare values with {@code ValueDiff}, which ignores that.
 */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Value {
    /** A bool of any width. */
    record Bool(boolean value) implements Value {}

    /** An integer, or an enum's value that has no label. A {@code UINT64} is to be read as unsigned. */
    record Int(PropertyKind kind, long value) implements Value {
        public String digits() {
            return kind == PropertyKind.UINT64 ? Long.toUnsignedString(value) : Long.toString(value);
        }
    }

    /** A float or a double. It is held as its bits, since NaN has many spellings. */
    record Real(boolean isDouble, long bits) implements Value {
        public double value() {
            return isDouble ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
        }
    }

    /**
     * A string, a name, a soft path or a GUID.
     *
     * @param stored its bytes, if they are not what pakfs would write for this text
     */
    record Str(PropertyKind kind, String text, byte @Nullable [] stored) implements Value {
        public Str(PropertyKind kind, String text) {
            this(kind, text, null);
        }

        public Str(String text) {
            this(PropertyKind.STR, text);
        }
    }

    /**
     * An enum's value that has a label.
     *
     * @param label without {@code Type::}
     * @param storedName empty if a number was stored
     */
    record Enumerator(String label, String storedName) implements Value {}

    /** A hard reference: the object's path, and the package index that stands for it. */
    record Reference(String path, int index) implements Value {}

    /** A null reference, an unset Optional or an empty InstancedStruct. */
    record Null(PropertyKind kind) implements Value {}

    /** A long array of bytes, or the part of a native struct whose meaning pakfs does not know. */
    record Bytes(byte[] bytes) implements Value {}

    /** An array, a set or a multicast delegate. */
    record Elements(PropertyKind kind, List<Value> items) implements Value {}

    /** A map or the rows of a table, as two lists of equal length. */
    record Entries(List<Value> keys, List<Value> values) implements Value {}

    /**
     * A property list or a native struct. No two members have the same key.
     *
     * @param type the name of its struct or class
     * @param header the bytes with which an unversioned list selected its properties
     */
    record Struct(String type, List<Member> members, byte @Nullable [] header) implements Value {
        public static final Struct EMPTY = new Struct("", List.of());

        public Struct(String type, List<Member> members) {
            this(type, members, null);
        }

        /** Finds a member whatever its letter case, since mappings and packages spell names differently. */
        public Optional<Value> get(String key) {
            for (Member member : members) {
                if (member.key().equalsIgnoreCase(key)) {
                    return Optional.of(member.value());
                }
            }
            return Optional.empty();
        }
    }

    /** A value whose size is known but which could not be decoded. */
    record Undecoded(byte[] bytes) implements Value {}

    static Elements texts(List<String> texts) {
        return new Elements(
                PropertyKind.ARRAY, texts.stream().<Value>map(Str::new).toList());
    }

    /** Visits this value and all within it, map keys included, in stored order. */
    default void forEach(Consumer<Value> visitor) {
        visitor.accept(this);
        if (this instanceof Struct struct) {
            struct.members.forEach(member -> member.value().forEach(visitor));
        } else if (this instanceof Elements elements) {
            elements.items.forEach(item -> item.forEach(visitor));
        } else if (this instanceof Entries entries) {
            for (int i = 0; i < entries.keys.size(); i++) {
                entries.keys.get(i).forEach(visitor);
                entries.values.get(i).forEach(visitor);
            }
        }
    }
}
