package dev.pakfs.asset.convert;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.ExportCommand;
import dev.pakfs.asset.header.ExportDependencies;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.ZenDependencies;
import dev.pakfs.asset.header.ZenExport;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.asset.header.ZenLayout;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Restores the preload dependencies of a legacy header, as far as a Zen header has kept them. */
final class LegacyDependencies {
    private final ZenHeader header;
    private final LegacyImports imports;
    private final List<ExportDependencies> all;

    private LegacyDependencies(ZenHeader header, LegacyImports imports, List<ExportDependencies> all) {
        this.header = header;
        this.imports = imports;
        this.all = all;
    }

    static List<ExportDependencies> of(CookedPackage zen, LegacyImports imports) throws PakfsException {
        var header = (ZenHeader) zen.header();
        var restored = new LegacyDependencies(header, imports, ExportDependencies.of(zen));
        if (header.layout().isAtLeast(ZenLayout.UE5_3)) {
            restored.putBackScriptImports();
        } else if (CommandOrder.satisfies(header.commands(), CommandOrder.awaited(restored.all))) {
            restored.addStructural();
            restored.forceStoredOrder();
            restored.addArcs();
        } else {
            throw PakfsException.damaged(
                    zen.subject(), "its export bundles do not create and serialize each export once");
        }
        return restored.all;
    }

    /** The dependencies that the engine puts at the front of every export's lists. */
    private List<ObjectRef> structural(ZenExport export, ExportDependencies.Kind kind) {
        Stream<ObjectRef> refs = switch (kind) {
            case CREATE_BEFORE_CREATE -> Stream.of(export.outer(), export.parent());
            case SERIALIZE_BEFORE_CREATE -> Stream.of(export.type(), export.template());
            case CREATE_BEFORE_SERIALIZE -> Stream.of();
            case SERIALIZE_BEFORE_SERIALIZE -> Stream.of(export.parent());
        };
        return refs.filter(ref -> ref.kind() != ObjectRef.Kind.NULL && !isInCore(ref))
                .toList();
    }

    private boolean isInCore(ObjectRef ref) {
        return ref.kind() == ObjectRef.Kind.SCRIPT
                && imports.chain(imports.legacyRef(ref).index()).get(0).equalsIgnoreCase(ObjectName.CORE);
    }

    /** From UE 5.3 a Zen header has the lists, less their script imports. The structural ones can be put back. */
    private void putBackScriptImports() {
        for (int row = 0; row < all.size(); row++) {
            for (ExportDependencies.Kind kind :
                    all.get(row).isListed() ? ExportDependencies.Kind.values() : new ExportDependencies.Kind[0]) {
                List<Integer> list = all.get(row).list(kind);
                int place = 0;
                for (ObjectRef ref : structural(header.exports().get(row), kind)) {
                    int index = imports.legacyRef(ref).packageIndex();
                    if (ref.kind() == ObjectRef.Kind.SCRIPT && !list.contains(index)) {
                        list.add(place, index);
                    }
                    place += place < list.size() && list.get(place) == index ? 1 : 0;
                }
            }
        }
    }

    /** Leaves out those that would contradict the stored order. */
    private void addStructural() {
        Set<ExportCommand> earlier = new HashSet<>();
        for (ExportCommand command : header.commands()) {
            for (boolean serialized : List.of(false, true)) {
                ExportDependencies.Kind kind = ExportDependencies.Kind.of(serialized, command.serializes());
                for (ObjectRef ref : structural(header.exports().get(command.export()), kind)) {
                    if (!ref.isRow() || earlier.contains(new ExportCommand(ref.index(), serialized))) {
                        add(command, imports.legacyRef(ref), serialized);
                    }
                }
            }
            earlier.add(command);
        }
    }

    /** A command waits for the nearest earlier one that the packer would otherwise have put after it. */
    private void forceStoredOrder() {
        Comparator<ExportCommand> preference = CommandOrder.preference(header.layout(), header.exports());
        Deque<ExportCommand> lessPreferred = new ArrayDeque<>();
        for (ExportCommand command : header.commands()) {
            while (!lessPreferred.isEmpty() && preference.compare(lessPreferred.peek(), command) < 0) {
                lessPreferred.pop();
            }
            ExportCommand nearest = lessPreferred.peek();
            if (nearest != null && nearest.export() != command.export()) {
                add(command, ObjectRef.export(nearest.export()), nearest.serializes());
            }
            lessPreferred.push(command);
        }
    }

    /** Gives each arc from another package to some export of its bundle, so that the way back finds it again. */
    private void addArcs() {
        Set<ZenDependencies.ImportArc> awaited = BundleGraph.awaitedImports(all);
        if (header.dependencies() instanceof ZenDependencies.Ue5Graph graph) {
            graph.importArcs().stream()
                    .flatMap(List::stream)
                    .filter(arc -> arc.importRow() >= 0 && arc.importRow() < imports.size())
                    .filter(arc -> awaited.add(new ZenDependencies.ImportArc(arc.importRow(), arc.serialized(), 0)))
                    .forEach(arc -> addToBundle(arc.toBundle(), arc.importRow(), arc.serialized()));
        } else if (header.dependencies() instanceof ZenDependencies.Ue4Graph graph) {
            Map<Long, Integer> firstTopLevel = new HashMap<>();
            IntStream.range(0, imports.size())
                    .filter(row -> imports.chain(row).size() == 2)
                    .forEach(row -> firstTopLevel.putIfAbsent(packageOf(row), row));
            awaited.forEach(arc -> firstTopLevel.remove(packageOf(arc.importRow())));
            for (ZenDependencies.PackageArcs imported : graph.packages()) {
                Integer row = firstTopLevel.remove(imported.packageId());
                if (row != null) {
                    addToBundle(
                            imported.arcs().isEmpty()
                                    ? 0
                                    : imported.arcs().get(0).toBundle(),
                            row,
                            false);
                }
            }
        }
    }

    private long packageOf(int importRow) {
        return Markers.packageId(imports.chain(importRow).get(0));
    }

    private void addToBundle(int bundle, int importRow, boolean serialized) {
        List<ExportCommand> commands = BundleGraph.commandsOf(header, bundle);
        commands.stream()
                .filter(ExportCommand::serializes)
                .findFirst()
                .or(() -> commands.stream().findFirst())
                .ifPresent(command -> add(command, ObjectRef.legacyImport(importRow), serialized));
    }

    private void add(ExportCommand waiter, ObjectRef other, boolean serialized) {
        all.get(waiter.export()).add(ExportDependencies.Kind.of(serialized, waiter.serializes()), other.packageIndex());
    }
}
