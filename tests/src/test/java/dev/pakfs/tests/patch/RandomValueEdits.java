package dev.pakfs.tests.patch;

import dev.pakfs.asset.object.DecodedExport;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Makes random edits that are valid for their types: of values, and by adding, removing and reordering. */
final class RandomValueEdits {
    private final Random random;
    private final String referenceTarget;
    private int count;

    /** {@code referenceTarget} is the path of an object that references are pointed at. */
    RandomValueEdits(long seed, String referenceTarget) {
        this.random = new Random(seed);
        this.referenceTarget = referenceTarget;
    }

    int count() {
        return count;
    }

    DecodedPackage edit(DecodedPackage original) {
        List<DecodedExport> exports =
                original.exports().stream().map(this::edit).toList();
        return new DecodedPackage(original.name(), exports, original.warnings(), original.tables());
    }

    private DecodedExport edit(DecodedExport export) {
        if (export.error() != null || !export.warnings().isEmpty() || (export.index() > 0 && random.nextInt(3) == 0)) {
            return export;
        }
        List<Member> tail = export.tail().members().stream()
                .map(member -> List.of("rows", "entries", "defaults").contains(member.key())
                        ? new Member(member.key(), edit(member.value()))
                        : member)
                .toList();
        return export.withValues(editMembers(export.properties()), new Value.Struct("", tail));
    }

    /** Of a native struct only the floats and texts are edited, since its other fields may decide its layout. */
    private Value.Struct editMembers(Value.Struct struct) {
        List<Member> members = new ArrayList<>();
        for (Member member : struct.members()) {
            boolean isProperty = member.storage() != null && !member.key().equals("RowStruct");
            boolean isFree = member.value() instanceof Value.Real
                    || member.value() instanceof Value.Struct
                    || member.key().equals("Source");
            if (!isProperty || !chance(20)) {
                members.add(isProperty || isFree ? new Member(member.key(), edit(member.value())) : member);
            }
        }
        return new Value.Struct(struct.type(), members);
    }

    private Value edit(Value value) {
        if (value instanceof Value.Struct struct) {
            return editMembers(struct);
        } else if (value instanceof Value.Elements array && array.kind() == PropertyKind.ARRAY) {
            List<Value> items = array.items().stream().map(this::edit).collect(Collectors.toList());
            // With one more, an array of 16 bytes would read back as a string.
            if (!items.isEmpty() && items.size() != 16 && chance(4)) {
                items.add(items.get(0));
                Collections.shuffle(items, random);
                items = items.subList(random.nextInt(3), items.size());
            }
            return new Value.Elements(array.kind(), items);
        } else if (value instanceof Value.Entries map) {
            return editEntries(map);
        }
        return chance(5) ? otherLeaf(value) : value;
    }

    private Value editEntries(Value.Entries map) {
        List<Value> keys = new ArrayList<>(map.keys());
        List<Value> values = map.values().stream().map(this::edit).collect(Collectors.toList());
        if (!keys.isEmpty() && chance(2)) {
            Collections.reverse(keys);
            Collections.reverse(values);
            if (keys.get(0) instanceof Value.Str key && random.nextBoolean() && !key.equals(otherLeaf(key))) {
                keys.add(otherLeaf(key));
                values.add(values.get(0));
            } else {
                keys.remove(0);
                values.remove(0);
            }
        }
        return new Value.Entries(keys, values);
    }

    private Value otherLeaf(Value value) {
        if (value instanceof Value.Real real) {
            float number = (float) random.nextGaussian() * 1000;
            return new Value.Real(
                    real.isDouble(), real.isDouble() ? Double.doubleToLongBits(number) : Float.floatToIntBits(number));
        } else if (value instanceof Value.Int number && number.kind() == PropertyKind.INT) {
            return new Value.Int(number.kind(), random.nextInt());
        } else if (value instanceof Value.Bool bool) {
            return new Value.Bool(!bool.value());
        } else if (value instanceof Value.Reference) {
            return new Value.Reference(referenceTarget, 0);
        } else if (value instanceof Value.Str text) {
            return switch (text.kind()) {
                case STR, NAME ->
                    new Value.Str(
                            text.kind(), (random.nextBoolean() ? "Größe_" : "Edited_") + random.nextInt(1_000_000));
                case SOFT_OBJECT -> new Value.Str(text.kind(), referenceTarget);
                default -> text;
            };
        }
        return value;
    }

    private boolean chance(int oneIn) {
        boolean hit = random.nextInt(oneIn) == 0;
        count += hit ? 1 : 0;
        return hit;
    }
}
