package dev.pakfs.tests.support;

import dev.pakfs.bench.net.LocalServer;
import dev.pakfs.bench.net.Proxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A test's own part of a real server, behind a proxy of its own, with a disk cache of its own. */
public final class Site implements AutoCloseable {
    public enum Server {
        NGINX,
        MINIO
    }

    public final Proxy proxy;
    public final Path cache;

    private final Server server;
    private final String prefix;
    private final Path temp;

    public Site(Server server, Path temp) throws IOException {
        this.server = server;
        this.temp = temp;
        this.prefix = temp.getFileName().toString();
        this.cache = temp.resolve("cache");
        this.proxy = new Proxy((server == Server.NGINX ? Servers.nginx() : Servers.minio()).port());
        Servers.aimSdkAt(proxy.port());
    }

    public String url(String path) {
        return (server == Server.NGINX ? proxy.url() : "s3://" + LocalServer.BUCKET) + "/" + prefix + "/" + path;
    }

    /** The same through one of nginx's special locations. */
    public String url(String location, String path) {
        return proxy.url() + "/" + location + "/" + prefix + "/" + path;
    }

    /** Where nginx has it. */
    public Path file(String path) throws IOException {
        return Servers.www().resolve(prefix).resolve(path);
    }

    /** Puts a folder's files there as they are. */
    public String copy(Path folder, String path) throws IOException {
        if (server == Server.NGINX) {
            Run.shell("cp -rpT --no-preserve=mode \"$1\" \"$2\"", folder, Files.createDirectories(file(path)))
                    .quietly();
        } else {
            Servers.copyToBucket(folder, prefix + "/" + path);
        }
        return url(path);
    }

    public Outcome tryToPublish(Path folder, String path, Object... more) throws IOException {
        Object target = server == Server.NGINX ? file(path) : url(path);
        return Run.pakfs("publish", folder, target, "--json", "--disk-cache-size", 0, List.of(more));
    }

    public String publish(Path folder, String path, Object... more) throws IOException {
        tryToPublish(folder, path, more).quietly();
        proxy.drain();
        return url(path);
    }

    /** In this JVM. */
    public Outcome pakfs(Object... arguments) {
        return Run.pakfs(List.of(arguments), "--cache-dir", cache);
    }

    /** The start of a command line that runs the launcher with these further variables. */
    public List<String> launcher(String... variables) {
        return Run.words(LocalServer.environment(proxy.port(), temp.resolve("xdg")), List.of(variables), Run.LAUNCHER);
    }

    /** Since the last call. */
    public long received() {
        return proxy.drain().stream().mapToLong(Proxy.Exchange::received).sum();
    }

    @Override
    public void close() throws IOException {
        proxy.close();
    }
}
