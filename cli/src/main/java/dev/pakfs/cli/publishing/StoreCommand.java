package dev.pakfs.cli.publishing;

import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.JsonCommand;
import dev.pakfs.cli.print.Json;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.remote.RemoteOptions;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.publish.PublishedBuilds;
import dev.pakfs.remote.publish.StoreCollection;
import dev.pakfs.vfs.io.PakfsException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "store",
        header = "List published builds, remove one, or delete what no build uses.",
        customSynopsis = "pakfs store list|remove|collect [OPTIONS] URL",
        description = "Removing a build frees nothing until collect runs, which is safe beside a running publish.",
        footer = {
            "  pakfs store list s3://builds/game",
            "  pakfs store remove s3://builds/game/1.0",
            "  pakfs store collect s3://builds/game --dry-run"
        })
final class StoreCommand extends JsonCommand {
    enum Action {
        LIST,
        REMOVE,
        COLLECT
    }

    @Parameters(index = "0", paramLabel = "list|remove|collect", description = "What to do.")
    Action action = Action.LIST;

    @Parameters(
            index = "1",
            paramLabel = "URL",
            description =
                    "For remove, a build. Otherwise the s3:// prefix or the folder above the builds, or their store.")
    String url = "";

    @Option(names = "--dry-run", description = "Say what would be deleted, and change nothing.")
    boolean dryRun;

    @Option(
            names = "--repack",
            description =
                    "For collect: also rewrite packs that are partly unused. Running mounts must then be started again.")
    boolean repack;

    @Option(
            names = "--unrecorded",
            description =
                    "For collect: also delete what pakfs 0.1.0 published, if no build at URL or beside the store uses it.")
    boolean unrecorded;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long a failing request is tried again, up to 60. Default: 30.")
    int timeout = RemoteOptions.DEFAULT_TIMEOUT_SECONDS;

    private record RemovedJson(String url, boolean dryRun) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        if (action != Action.COLLECT && (repack || unrecorded)) {
            throw PakfsException.usage(
                    repack ? "--repack" : "--unrecorded", "it is an option of collect", "Leave it out");
        } else if (timeout < 1 || timeout > PublishedBuilds.MAX_TIMEOUT_SECONDS) {
            throw PakfsException.usage(
                    "--timeout",
                    timeout + " is out of range",
                    "Give 1 to " + PublishedBuilds.MAX_TIMEOUT_SECONDS + " seconds");
        }
        Address place = PublishCommand.address(url);
        try (var builds = new PublishedBuilds(place, Duration.ofSeconds(timeout))) {
            switch (action) {
                case LIST -> list(builds.list(), terminal);
                case REMOVE -> remove(builds, place, terminal);
                case COLLECT ->
                    report(
                            builds.collect(new StoreCollection.Options(dryRun, repack, unrecorded), terminal::warn),
                            terminal);
            }
        }
        return ExitCode.DONE;
    }

    private void list(List<PublishedBuilds.StoreSummary> stores, Terminal terminal) {
        if (json) {
            terminal.jsonArray(stores.stream());
            return;
        }
        String row = "%8s %11s %11s %11s  %s";
        for (PublishedBuilds.StoreSummary store : stores) {
            terminal.line(store.store() + ": " + Sizes.count(store.builds().size(), "build") + " in "
                    + Sizes.format(store.size()) + ", of which " + Sizes.format(store.unused()) + " is unused");
            terminal.line(row.formatted("FILES", "SIZE", "STORED", "EXCLUSIVE", "BUILD"));
            for (PublishedBuilds.BuildSummary build : store.builds()) {
                terminal.line(row.formatted(
                        build.files(),
                        Sizes.format(build.size()),
                        Sizes.format(build.stored()),
                        Sizes.format(build.exclusive()),
                        build.url()));
            }
        }
    }

    private void remove(PublishedBuilds builds, Address build, Terminal terminal) throws PakfsException {
        builds.remove(dryRun);
        if (json) {
            terminal.json(new RemovedJson(build.toString(), dryRun));
        } else {
            terminal.line(
                    (dryRun ? "Would remove " : "Removed ") + build + ". Its pieces stay until pakfs store collect.");
        }
    }

    private void report(List<StoreCollection.Result> results, Terminal terminal) {
        if (json) {
            terminal.jsonArray(results.stream().map(result -> Json.of(result, Map.of("dryRun", dryRun))));
            return;
        }
        for (StoreCollection.Result result : results) {
            terminal.line(result.store() + (dryRun ? ": would delete " : ": deleted ")
                    + Sizes.count(result.deleted().size(), "object") + ", which frees "
                    + Sizes.format(Math.max(0, result.freed())) + " and leaves " + Sizes.format(result.size()) + " for "
                    + Sizes.count(result.builds(), "build") + ".");
            if (result.unusedInPacks() > 0) {
                terminal.line("  Another " + Sizes.format(result.unusedInPacks())
                        + " is unused, in packs that builds still use"
                        + (repack && !dryRun ? "." : "; --repack frees most of that."));
            }
            if (result.unrecordedTables() > 0) {
                terminal.line("  Kept " + Sizes.count(result.unrecordedTables(), "table")
                        + " from pakfs 0.1.0 that a build elsewhere may use; --unrecorded deletes those.");
            }
            if (result.publishing()) {
                terminal.line("  A publish is running, so the packs that no build lists yet were kept.");
            }
        }
    }
}
