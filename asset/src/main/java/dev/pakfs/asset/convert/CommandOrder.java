package dev.pakfs.asset.convert;

import dev.pakfs.asset.header.ExportCommand;
import dev.pakfs.asset.header.ExportDependencies;
import dev.pakfs.asset.header.ZenExport;
import dev.pakfs.asset.header.ZenLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/** The order in which the engine's packer puts the commands that create and serialize a package's exports. */
final class CommandOrder {
    private CommandOrder() {}

    /** Which of two commands goes first when neither waits for anything. */
    static Comparator<ExportCommand> preference(ZenLayout layout, List<ZenExport> exports) {
        return layout == ZenLayout.UE4_26
                ? Comparator.comparingInt(ExportCommand::export).thenComparing(ExportCommand::serializes)
                : Comparator.<ExportCommand, Boolean>comparing(
                                command -> exports.get(command.export()).hash() == 0)
                        .thenComparing(ExportCommand::serializes)
                        .thenComparingInt(ExportCommand::export);
    }

    /** For each command, the commands of the same package that it waits for. */
    static Map<ExportCommand, Set<ExportCommand>> awaited(List<ExportDependencies> dependencies) {
        Map<ExportCommand, Set<ExportCommand>> awaited = new HashMap<>();
        for (int export = 0; export < dependencies.size(); export++) {
            Set<ExportCommand> byCreate = new HashSet<>();
            Set<ExportCommand> bySerialize = new HashSet<>(Set.of(new ExportCommand(export, false)));
            for (ExportDependencies.Kind kind : ExportDependencies.Kind.values()) {
                for (int other : dependencies.get(export).list(kind)) {
                    if (other > 0 && other != export + 1) {
                        (kind.delaysSerialize() ? bySerialize : byCreate)
                                .add(new ExportCommand(other - 1, kind.needsSerialized()));
                    }
                }
            }
            awaited.put(new ExportCommand(export, false), byCreate);
            awaited.put(new ExportCommand(export, true), bySerialize);
        }
        return awaited;
    }

    /** Empty if the commands wait for each other in a cycle. */
    static Optional<List<ExportCommand>> sort(
            Map<ExportCommand, Set<ExportCommand>> awaited, Comparator<ExportCommand> preference) {
        Map<ExportCommand, List<ExportCommand>> waiters = new HashMap<>();
        Map<ExportCommand, Integer> outstanding = new HashMap<>();
        Queue<ExportCommand> ready = new PriorityQueue<>(preference);
        awaited.forEach((command, others) -> {
            others.forEach(other ->
                    waiters.computeIfAbsent(other, key -> new ArrayList<>()).add(command));
            outstanding.put(command, others.size());
            if (others.isEmpty()) {
                ready.add(command);
            }
        });
        List<ExportCommand> order = new ArrayList<>();
        while (!ready.isEmpty()) {
            ExportCommand next = ready.remove();
            order.add(next);
            for (ExportCommand waiter : waiters.getOrDefault(next, List.of())) {
                if (outstanding.merge(waiter, -1, Integer::sum) == 0) {
                    ready.add(waiter);
                }
            }
        }
        return order.size() == awaited.size() ? Optional.of(order) : Optional.empty();
    }

    /** Whether an order has each command once, and after all that it waits for. */
    static boolean satisfies(List<ExportCommand> order, Map<ExportCommand, Set<ExportCommand>> awaited) {
        Set<ExportCommand> done = new HashSet<>();
        for (ExportCommand command : order) {
            Set<ExportCommand> others = awaited.get(command);
            if (others == null || !done.containsAll(others) || !done.add(command)) {
                return false;
            }
        }
        return done.size() == awaited.size();
    }
}
