package dev.pakfs.asset.header;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;

/** What ends a Zen header: what each step of loading must wait for, in this package and in those that it imports. */
public sealed interface ZenDependencies {
    /** The number of imported packages. */
    int packageCount();

    /** The runs of commands that load together. Empty from UE 5.3, which has no bundles. */
    List<Bundle> bundles();

    /**
     * A run of the header's commands.
     *
     * @param offset where its exports start in the export data; not stored in UE4
     */
    record Bundle(long offset, int firstCommand, int commandCount) {}

    /** Says that one bundle must be loaded before another. */
    record Arc(int fromBundle, int toBundle) {
        static List<Arc> readAll(ByteReader in) throws PakfsException {
            return Rows.read(in.count(8), () -> new Arc(in.i32(), in.i32()));
        }

        static void writeAll(List<Arc> arcs, ByteWriter out) {
            out.i32(arcs.size());
            arcs.forEach(arc -> out.i32(arc.fromBundle).i32(arc.toBundle));
        }
    }

    /** In UE4, the arcs from the bundles of one imported package. */
    record PackageArcs(long packageId, List<Arc> arcs) {}

    /** In UE 5.0 to 5.2, says that an import must be created, or serialized, before a bundle is loaded. */
    record ImportArc(int importRow, boolean serialized, int toBundle) {}

    /** The graph data of UE4. Its bundles are stored apart, before the commands. */
    record Ue4Graph(List<Bundle> bundles, List<PackageArcs> packages) implements ZenDependencies {
        static Ue4Graph read(ByteReader in, List<Bundle> bundles) throws PakfsException {
            return new Ue4Graph(bundles, Rows.read(in.count(12), () -> new PackageArcs(in.i64(), Arc.readAll(in))));
        }

        void write(ByteWriter out) {
            out.i32(packages.size());
            packages.forEach(imported -> Arc.writeAll(imported.arcs, out.i64(imported.packageId)));
        }

        @Override
        public int packageCount() {
            return packages.size();
        }
    }

    /**
     * The graph data of UE 5.0 to 5.2.
     *
     * @param importArcs one list for each imported package, in the order of the container header's entry
     */
    record Ue5Graph(List<Bundle> bundles, List<Arc> arcs, List<List<ImportArc>> importArcs) implements ZenDependencies {
        static Ue5Graph read(ByteReader in, int commandCount) throws PakfsException {
            List<Bundle> bundles = new ArrayList<>();
            for (long commands = 0; commands < commandCount; ) {
                var bundle = new Bundle(in.i64(), in.i32(), in.i32());
                bundles.add(bundle);
                commands += Integer.toUnsignedLong(bundle.commandCount);
            }
            List<Arc> arcs = Arc.readAll(in);
            List<List<ImportArc>> importArcs = new ArrayList<>();
            while (in.remaining() > 0) {
                importArcs.add(Rows.read(in.count(9), () -> new ImportArc(in.i32(), in.u8() != 0, in.i32())));
            }
            return new Ue5Graph(bundles, arcs, importArcs);
        }

        void write(ByteWriter out) {
            bundles.forEach(
                    bundle -> out.i64(bundle.offset).i32(bundle.firstCommand).i32(bundle.commandCount));
            Arc.writeAll(arcs, out);
            for (List<ImportArc> ofPackage : importArcs) {
                out.i32(ofPackage.size());
                ofPackage.forEach(
                        arc -> out.i32(arc.importRow).u8(arc.serialized ? 1 : 0).i32(arc.toBundle));
            }
        }

        @Override
        public int packageCount() {
            return importArcs.size();
        }
    }

    /**
     * The dependency bundles and imported package names of UE 5.3 and later.
     *
     * @param ranges for each export, its part of {@code entries}
     * @param entries each an {@code FPackageIndex}
     * @param packageNumbers for each of {@code packageNames}, the number that was split off its end
     */
    record Lists(
            List<DependencyRange> ranges, List<Integer> entries, NameBatch packageNames, List<Integer> packageNumbers)
            implements ZenDependencies {
        public static Lists of(List<DependencyRange> ranges, List<Integer> entries, List<String> packages) {
            return new Lists(
                    ranges,
                    entries,
                    new NameBatch(packages.stream().map(NameBatch::baseOf).toList()),
                    packages.stream().map(NameBatch::numberOf).toList());
        }

        static Lists read(ByteReader in, int rangesAt, int entriesAt, int namesAt) throws PakfsException {
            List<DependencyRange> ranges =
                    Rows.between(in, rangesAt, entriesAt, DependencyRange.BYTES, () -> DependencyRange.read(in));
            List<Integer> entries = Rows.between(in, entriesAt, namesAt, Integer.BYTES, in::i32);
            NameBatch names = NameBatch.read(in);
            return new Lists(ranges, entries, names, Rows.read(names.names().size(), in::i32));
        }

        void write(ByteWriter out) {
            ranges.forEach(range -> range.write(out));
            entries.forEach(out::i32);
            packageNames.write(out);
            packageNumbers.forEach(out::i32);
        }

        @Override
        public int packageCount() {
            return packageNumbers.size();
        }

        @Override
        public List<Bundle> bundles() {
            return List.of();
        }

        /** The name of an imported package, with its number. */
        public String packageName(int row) {
            return NameBatch.numbered(packageNames.names().get(row), packageNumbers.get(row));
        }
    }
}
