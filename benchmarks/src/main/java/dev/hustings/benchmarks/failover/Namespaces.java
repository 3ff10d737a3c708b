package dev.hustings.benchmarks.failover;

import dev.hustings.input.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * A network namespace for each node, and one more for the bridge between them. They have no names, and vanish with the
 * processes that hold them, so the machine's own interfaces and rules are never touched.
 */
final class Namespaces implements AutoCloseable {
    private final List<Process> holders = new ArrayList<>();

    /** Needs root, and unshare, nsenter, ip and nft. */
    void create(int nodes) throws IOException, InterruptedException {
        for (int i = 0; i <= nodes; i++) {
            Process holder = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo made; exec cat").start();
            holders.add(holder);
            if (!"made".equals(holder.inputReader(StandardCharsets.UTF_8).readLine())) {
                throw new BadInputException("cannot make a network namespace; run as root, or leave out --namespaces");
            }
        }
        int hub = nodes;
        run(hub, "ip link add name bridge0 type bridge && ip link set bridge0 up");
        for (int node = 0; node < nodes; node++) {
            String port = "port" + node;
            run(
                    hub,
                    "ip link add name " + port + " type veth peer name eth0 netns "
                            + holders.get(node).pid() + " && ip link set " + port + " master bridge0 up");
            run(
                    node,
                    "ip link set lo up && ip address add " + host(node) + "/24 dev eth0 && ip link set eth0 up"
                            + " && nft add table inet soak && nft add chain inet soak in '{ type filter hook input priority 0; }'");
        }
    }

    static String host(int node) {
        return "10.77.0." + (node + 1);
    }

    /** The words that make a command run in this node's namespace. */
    List<String> enter(int node) {
        return List.of(
                "nsenter", "--net", "--target", Long.toString(holders.get(node).pid()));
    }

    void drop(int from, int to) throws IOException, InterruptedException {
        run(to, "nft add rule inet soak in ip saddr " + host(from) + " drop");
    }

    void heal(int node) throws IOException, InterruptedException {
        run(node, "nft flush chain inet soak in");
    }

    @Override
    public void close() {
        holders.forEach(Process::destroy);
    }

    private void run(int namespace, String script) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(enter(namespace));
        command.addAll(List.of("sh", "-c", script));
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new BadInputException(
                    "this failed in a namespace, so check that ip and nft are installed: " + script);
        }
    }
}
