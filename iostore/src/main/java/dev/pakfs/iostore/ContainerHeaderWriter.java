package dev.pakfs.iostore;

import dev.pakfs.vfs.io.ByteWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Builds a {@link ContainerHeader}. */
public final class ContainerHeaderWriter {

    private static final int CONTAINER_NAMES = 1 << 30;

    private final ContainerHeader.Form form;
    private final Map<Long, StoreEntry> packages = new TreeMap<>(Long::compareUnsigned);
    private final Map<Long, StoreEntry> optional = new TreeMap<>(Long::compareUnsigned);
    private final Set<ContainerHeader.Link> localized = new LinkedHashSet<>();
    private final Map<Long, ContainerHeader.Link> redirects = new LinkedHashMap<>();
    private final Map<String, Integer> names = new LinkedHashMap<>();

    public ContainerHeaderWriter(ContainerHeader.Form form) {
        this.form = form;
    }

    ChunkTypes types() {
        return form.types();
    }

    public void add(long packageId, StoreEntry entry) {
        packages.put(packageId, entry);
    }

    public void addOptionalSegment(long packageId, StoreEntry entry) {
        optional.put(packageId, entry);
    }

    public boolean has(long packageId) {
        return packages.containsKey(packageId);
    }

    public void addLocalized(ContainerHeader.Link link) {
        localized.add(link);
    }

    /** If a source is redirected twice, the first redirect wins. */
    public void addRedirect(ContainerHeader.Link link) {
        redirects.putIfAbsent(link.source(), link);
    }

    public byte[] finish(long containerId) {
        var out = new ByteWriter();
        if (form.version() == 0) {
            // The names are an empty batch, in two halves.
            out.i64(containerId).i32(packages.size()).i32(0).i32(8).i64(NameBatch.ALGORITHM);
            writePackages(out, packages);
            writeUe4Tables(out);
            return out.toArray();
        }
        out.i32(ContainerHeader.MAGIC).i32(form.version()).i64(containerId);
        if (form.version() == 1) {
            out.i32(packages.size());
        }
        writePackages(out, packages);
        if (form.version() >= 2) {
            writePackages(out, optional);
        }
        writeTables(out);
        if (form.version() >= 4) {
            byte[] soft = softReferences();
            if (form.version() >= 5) {
                out.i64(out.size() + 16L).i64(soft.length);
            }
            out.bytes(soft);
        }
        return out.toArray();
    }

    private void writePackages(ByteWriter out, Map<Long, StoreEntry> entries) {
        out.i32(entries.size());
        entries.keySet().forEach(out::i64);
        var table = new ViewTable(entries.size() * form.rowSize());
        for (StoreEntry entry : entries.values()) {
            boolean longRow = form.rowSize() == ContainerHeader.Form.LONG_ROW;
            if (longRow) {
                table.rows.i64(entry.size());
            }
            if (form.version() < 3) {
                table.rows.i32(entry.exportCount()).i32(entry.bundleCount());
            }
            if (longRow) {
                table.rows.i32(entry.loadOrder()).i32(0);
            }
            Arrays.stream(entry.imports()).forEach(table.view(entry.imports().length)::i64);
            if (form.version() > 0) {
                table.view(entry.shaderMapCount()).bytes(entry.shaderMaps());
            }
        }
        table.write(out);
    }

    private void writeUe4Tables(ByteWriter out) {
        Map<String, List<ContainerHeader.Link>> cultures = localized.stream()
                .collect(Collectors.groupingBy(ContainerHeader.Link::name, TreeMap::new, Collectors.toList()));
        out.i32(cultures.size());
        cultures.forEach((culture, links) -> {
            out.string(culture).i32(links.size());
            links.forEach(link -> out.i64(link.source()).i64(link.target()));
        });
        out.i32(redirects.size());
        redirects.values().forEach(link -> out.i64(link.source()).i64(link.target()));
    }

    private void writeTables(ByteWriter out) {
        var tables = new ByteWriter().i32(localized.size());
        localized.forEach(link -> reference(tables.i64(link.source()), link.name()));
        tables.i32(redirects.size());
        redirects.values().forEach(link -> reference(tables.i64(link.source()).i64(link.target()), link.name()));
        new NameBatch(List.copyOf(names.keySet())).write(out);
        out.bytes(tables.toArray());
    }

    private void reference(ByteWriter out, String name) {
        out.i32(CONTAINER_NAMES | names.computeIfAbsent(NameBatch.baseOf(name), key -> names.size()))
                .i32(NameBatch.numberOf(name));
    }

    /** Soft references are written only if every package has them, because a partial table would look complete. */
    private byte[] softReferences() {
        Map<Long, Integer> targets = new LinkedHashMap<>();
        var table = new ViewTable(packages.size() * StoreEntryTable.VIEW);
        for (StoreEntry entry : packages.values()) {
            if (entry.softReferences() == null) {
                return new byte[Integer.BYTES];
            }
            ByteWriter list = table.view(entry.softReferences().length);
            for (long target : entry.softReferences()) {
                list.i32(targets.computeIfAbsent(target, key -> targets.size()));
            }
        }
        var out = new ByteWriter().i32(packages.isEmpty() ? 0 : 1);
        if (!packages.isEmpty()) {
            out.i32(targets.size());
            targets.keySet().forEach(out::i64);
            table.write(out);
        }
        return out.toArray();
    }

    /** The writing side of {@link StoreEntryTable}. */
    private static final class ViewTable {
        final ByteWriter rows = new ByteWriter();
        private final ByteWriter lists = new ByteWriter();
        private final int rowBytes;

        ViewTable(int rowBytes) {
            this.rowBytes = rowBytes;
        }

        /** Adds an array view to the row, and gives the writer for its items. */
        ByteWriter view(int count) {
            int offset = rowBytes + lists.size() - rows.size();
            rows.i32(count).i32(count == 0 ? 0 : offset);
            return lists;
        }

        void write(ByteWriter out) {
            out.i32(rows.size() + lists.size()).bytes(rows.toArray()).bytes(lists.toArray());
        }
    }
}
