package dev.hustings.cluster.node;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import dev.hustings.cluster.links.Addresses;
import dev.hustings.input.BadInputException;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.typed.Cluster;
import org.apache.pekko.cluster.typed.JoinSeedNodes;
import org.slf4j.LoggerFactory;

/** Starts nodes of a Pekko Cluster. Settings from {@code application.conf} and system properties, such as TLS, apply. */
public final class Nodes {
    /** The name of the actor systems that are started here. */
    public static final String SYSTEM = "hustings";

    /** A free port on the loopback interface. */
    public static final Address ANY_LOCAL_PORT = new Address("pekko", SYSTEM, "127.0.0.1", 0);

    /**
     * Hustings's links report what matters of a lost connection, so Pekko's warnings are left out. Waking a thread is most
     * of what a lone frame costs, so the sockets' actors share Artery's threads, of which a small machine gets one.
     */
    private static final String DEFAULTS = """
            pekko.loglevel = ERROR
            pekko.stdout-loglevel = OFF
            pekko.log-dead-letters = off
            pekko.log-dead-letters-during-shutdown = off
            pekko.cluster.jmx.enabled = off
            pekko.java-flight-recorder.enabled = off
            pekko.cluster.log-info = off
            pekko.remote.artery.advanced.inbound-lanes = 1
            pekko.io.tcp.management-dispatcher = pekko.remote.default-remote-dispatcher
            pekko.io.tcp.worker-dispatcher = pekko.remote.default-remote-dispatcher
            pekko.remote.default-remote-dispatcher.fork-join-executor.parallelism-min = 1
            """;

    private Nodes() {}

    /** Reads a list such as {@code 127.0.0.1:7355,127.0.0.1:7356}. */
    public static List<Address> parse(String typed) {
        return Addresses.parseAll(typed, SYSTEM);
    }

    public static ActorSystem<Void> start(Address listen) {
        return start(listen, ConfigFactory.empty());
    }

    /**
     * Starts a node that has joined no cluster yet.
     *
     * @param settings take precedence over all others
     * @throws BadInputException if it cannot listen at that address, or its configuration or TLS keys are wrong
     */
    public static ActorSystem<Void> start(Address listen, Config settings) {
        Config config = configure(listen, settings);
        // Pekko first logs from several threads at once, and SLF4J complains if it is still starting up then.
        LoggerFactory.getLogger(Nodes.class).debug("Starting a node at {}", listen);
        return ActorSystem.create(Behaviors.empty(), listen.system(), config);
    }

    /** Starts a node for one job. It neither keeps its JVM alive nor delays its exit, and stops without leaving first. */
    public static ActorSystem<Void> startBrief(Address listen) {
        return start(listen, ConfigFactory.parseString("""
                pekko.daemonic = on
                pekko.jvm-shutdown-hooks = off
                pekko.coordinated-shutdown.run-by-jvm-shutdown-hook = off
                pekko.coordinated-shutdown.run-by-actor-system-terminate = off
                """));
    }

    /** Refuses what {@link #start} would refuse, without starting anything. */
    public static void requireStartable(Address listen) {
        configure(listen, ConfigFactory.empty());
    }

    /** Starts to join the cluster of these nodes, and returns at once. The first in the list founds it if need be. */
    public static void join(ActorSystem<?> system, List<Address> seeds) {
        Cluster.get(system).manager().tell(new JoinSeedNodes(seeds));
    }

    /** As {@link #join}, for nodes that each list them all, in whatever order: only one of them founds the cluster. */
    public static void joinAsPeer(ActorSystem<?> system, List<Address> peers) {
        join(
                system,
                peers.stream().sorted(Comparator.comparing(Addresses::text)).toList());
    }

    private static Config configure(Address listen, Config settings) {
        String host = listen.getHost().orElseThrow();
        int port = listen.getPort().orElseThrow();
        Config place = ConfigFactory.parseMap(Map.of(
                "pekko.actor.provider", "cluster",
                "pekko.remote.artery.canonical.hostname", host,
                "pekko.remote.artery.canonical.port", port));
        try {
            Config config = ConfigFactory.load(settings.withFallback(place)
                    .withFallback(ConfigFactory.defaultApplication())
                    .withFallback(ConfigFactory.parseString(DEFAULTS)));
            requireStartable(config.getConfig("pekko.remote.artery"), host, port);
            return config;
        } catch (ConfigException e) {
            throw new BadInputException("the configuration is wrong: " + e.getMessage(), e);
        }
    }

    // Artery would find these out too, but only after it has started its threads and logged a stack trace.
    private static void requireStartable(Config artery, String host, int port) {
        if (host.equals("0.0.0.0") || host.equals("[::]")) {
            throw new BadInputException("a node's address is also its name, so " + host
                    + " will not do; give the address at which the others reach it");
        }
        if (artery.getString("bind.hostname").isEmpty()) {
            requireFree(host, port);
        }
        if (artery.getString("transport").equals("tls-tcp")
                && artery.getString("ssl.ssl-engine-provider").endsWith(".ConfigSSLEngineProvider")) {
            requireKeys(artery.getConfig("ssl.config-ssl-engine"), "key-store");
            requireKeys(artery.getConfig("ssl.config-ssl-engine"), "trust-store");
        }
    }

    private static void requireKeys(Config tls, String store) {
        String file = tls.getString(store);
        try {
            KeyStore.getInstance(
                    new File(file), tls.getString(store + "-password").toCharArray());
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new BadInputException("cannot open the TLS " + store + " " + file + ": " + e.getMessage(), e);
        }
    }

    private static void requireFree(String host, int port) {
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getByName(host), port));
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot listen on " + host + ":" + port + " (" + e.getMessage()
                            + "); choose a free port on an address of this machine",
                    e);
        }
    }
}
