package dev.hustings.cluster.leadership;

import dev.hustings.input.Text;
import dev.hustings.leadership.Leases;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;

/** For tests and examples on one machine. Voters must know each other's ports before they start, so port 0 will not do. */
public final class Loopback {
    private Loopback() {}

    /** Addresses on 127.0.0.1 that were free a moment ago, with commas, as {@code hustings.leadership.voters} takes them. */
    public static String freeAddresses(int count) {
        return String.join(",", reserve(Text.inRange("the number of addresses", count, 1, Leases.MOST_VOTERS)));
    }

    /** Each port is held until the rest are found, so that they differ. */
    private static List<String> reserve(int count) {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            List<String> addresses = count == 1 ? new ArrayList<>() : reserve(count - 1);
            addresses.add("127.0.0.1:" + socket.getLocalPort());
            return addresses;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot find a free port on 127.0.0.1", e);
        }
    }
}
