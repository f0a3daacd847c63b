package dev.pakfs.bench;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.pakfs.bench.net.LocalServer;
import dev.pakfs.bench.net.Proxy;
import dev.pakfs.bench.net.SimulatedLink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A published build of 10 GB, behind a slow link. Each store is filled once, and takes 10 GB. */
record RemoteSuites(BenchFolder work, BenchSettings settings) {
    private static final String BUILDS = "/game/";

    List<Suite> all() {
        return List.of(
                new Suite("http", "a published 10 GB build on nginx, at 30 ms and 100 Mbit/s", this::http),
                new Suite("s3", "the same on MinIO", this::s3));
    }

    private void http() throws IOException {
        Path root = work.path("www");
        Path uploads = work.once("www-uploads", log -> publishBoth(List.of(), root + BUILDS, log));
        try (var server = LocalServer.nginx(program("nginx"), work.path("nginx"), root, "");
                var proxy = new Proxy(server.port())) {
            measure("nginx", proxy, proxy.url() + BUILDS, uploads);
        }
    }

    private void s3() throws IOException {
        String builds = "s3://" + LocalServer.BUCKET + BUILDS;
        try (var server = LocalServer.minio(program("minio"), work.path("minio"));
                var proxy = new Proxy(server.port())) {
            List<String> environment = LocalServer.environment(server.port(), work.path("publisher"));
            measure("MinIO", proxy, builds, work.once("minio-uploads", log -> publishBoth(environment, builds, log)));
        }
    }

    /** Publishes both versions, and writes each upload's JSON summary to the log as one line. */
    private void publishBoth(List<String> environment, String builds, Path log) throws IOException {
        Path staged = work.path("staged");
        var lines = new StringBuilder();
        for (int version = 0; version < 2; version++) {
            try {
                new LargeBuild(version).write(staged);
                long start = System.nanoTime();
                JsonObject answer = JsonParser.parseString(ChildProcesses.run(
                                environment, work.launcher(), "publish", staged, builds + version, "--json"))
                        .getAsJsonObject();
                answer.addProperty("seconds", (System.nanoTime() - start) / 1e9);
                lines.append(answer).append('\n');
            } finally {
                ChildProcesses.run("rm", "-rf", staged);
            }
        }
        Files.writeString(log, lines);
    }

    private void measure(String server, Proxy proxy, String builds, Path log) throws IOException {
        var uploads = new MarkdownTable(List.of("build", "MB", "pieces", "MB sent", "% of the build", "seconds"));
        long size = 0;
        for (String line : Files.readAllLines(log)) {
            JsonObject answer = JsonParser.parseString(line).getAsJsonObject();
            String label = size == 0 ? "first" : "next, 1% changed";
            size = answer.get("size").getAsLong();
            double sent = answer.get("sent").getAsLong();
            uploads.add(
                    label,
                    List.of(
                            MarkdownTable.number(size / 1e6, 0),
                            answer.get("pieces").getAsString(),
                            MarkdownTable.number(sent / 1e6, 1),
                            MarkdownTable.number(100 * sent / size, 2),
                            MarkdownTable.number(answer.get("seconds").getAsDouble(), 0)));
        }
        uploads.print("publish for " + server + ", with no limit on the link, when the store was filled");
        proxy.behind(new SimulatedLink(RemoteRuns.ROUND_TRIP_MILLIS, RemoteRuns.MEGABITS));
        new RemoteRuns(work, settings, proxy, builds, size).print(server);
    }

    private Path program(String name) throws IOException {
        return LocalServer.program(work.root(), name)
                .orElseThrow(() -> new IOException(name + " is missing; scripts/test installs it"));
    }
}
