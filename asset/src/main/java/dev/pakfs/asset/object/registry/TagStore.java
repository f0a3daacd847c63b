package dev.pakfs.asset.object.registry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.pakfs.asset.object.property.EngineText;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TextLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tags of all a registry's assets: one array for each kind of value, and pairs of a key and an index into those. */
final class TagStore {
    private static final int START = 0x12345679;
    private static final int END = 0x87654321;
    private static final int ALIGNMENT = 16;
    private static final int KIND_BITS = 3;
    private static final int NUMBERLESS_PAIRS = 0x8000;

    private final ByteReader in;
    private final RegistryNames names;
    private final TextLimit limit;
    private final boolean aligned;
    private final List<Map.Entry<String, String>> numberlessPairs;
    private final List<Map.Entry<String, String>> pairs;

    private interface Item<T> {
        T read() throws PakfsException;
    }

    TagStore(ByteReader in, RegistryNames names, int version, TextLimit limit) throws PakfsException {
        this.in = in;
        this.names = names;
        this.limit = limit;
        this.aligned = RegistryFeature.ALIGNED_TAG_STORE.isIn(version);
        align();
        expect(START);
        int[] counts = new int[11];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = in.count(1);
        }
        in.skip(4);
        List<String> texts = array(counts[4], () -> EngineText.subPath(in));
        List<String> numberlessNames = array(counts[0], () -> names.name(true));
        List<String> numberedNames = array(counts[1], () -> names.name(false));
        List<String> numberlessPaths = array(counts[2], () -> exportPath(true));
        List<String> numberedPaths = array(counts[3], () -> exportPath(false));
        List<Integer> narrowOffsets = array(counts[5], in::i32);
        List<Integer> wideOffsets = array(counts[6], in::i32);
        List<String> narrow = strings(narrowOffsets, counts[7], false);
        List<String> wide = strings(wideOffsets, counts[8], true);
        List<List<String>> byKind =
                List.of(narrow, wide, numberlessNames, numberedNames, numberlessPaths, numberedPaths, texts);
        numberlessPairs = array(counts[9], () -> Map.entry(names.name(true), value(byKind)));
        pairs = array(counts[10], () -> Map.entry(names.name(false), value(byKind)));
        expect(END);
    }

    /** Reads an asset's handle to its tags. */
    List<Map.Entry<String, String>> readTags() throws PakfsException {
        long first = in.u32();
        int countAndKind = in.i32();
        int count = countAndKind & 0xFFFF;
        List<Map.Entry<String, String>> all = (countAndKind >>> 16 & NUMBERLESS_PAIRS) != 0 ? numberlessPairs : pairs;
        if (count > 0 && first + count > all.size()) {
            throw in.fail("an asset's tags lie outside their table");
        }
        return count == 0 ? List.of() : all.subList((int) first, (int) first + count);
    }

    private <T> List<T> array(int count, Item<T> item) throws PakfsException {
        align();
        List<T> items = new ArrayList<>();
        while (items.size() < count) {
            items.add(item.read());
        }
        return items;
    }

    private String exportPath(boolean numberless) throws PakfsException {
        String className = names.topLevelPath(numberless);
        String object = names.name(numberless);
        String path = names.name(numberless) + (object.equals("None") ? "" : "." + object);
        return limit.counted(className.equals("None") ? path : className + "'" + path + "'");
    }

    /** The strings lie back to back, so offsets that overlap are damage. */
    private List<String> strings(List<Integer> offsets, int units, boolean wide) throws PakfsException {
        align();
        int size = wide ? 2 * units : units;
        String all = new String(in.data(), in.skip(size), size, wide ? UTF_16LE : ISO_8859_1);
        List<String> strings = new ArrayList<>();
        long unitsLeft = units;
        for (int offset : offsets) {
            int end = offset < 0 ? -1 : all.indexOf(0, offset);
            unitsLeft -= end - offset;
            if (end < 0 || unitsLeft < 0) {
                throw in.fail("a tag's text lies outside its table");
            }
            strings.add(all.substring(offset, end));
        }
        return strings;
    }

    private String value(List<List<String>> byKind) throws PakfsException {
        int id = in.i32();
        int kind = id & ((1 << KIND_BITS) - 1);
        if (kind >= byKind.size() || id >>> KIND_BITS >= byKind.get(kind).size()) {
            throw in.fail("a tag's value lies outside its table");
        }
        return byKind.get(kind).get(id >>> KIND_BITS);
    }

    private void align() throws PakfsException {
        in.skip(aligned ? -in.position() & (ALIGNMENT - 1) : 0);
    }

    private void expect(int magic) throws PakfsException {
        if (in.i32() != magic) {
            throw in.fail("its tags do not begin and end as they should");
        }
    }
}
