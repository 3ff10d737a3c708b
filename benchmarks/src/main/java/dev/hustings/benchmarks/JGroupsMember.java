package dev.hustings.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jgroups.BytesMessage;
import org.jgroups.JChannel;
import org.jgroups.Message;
import org.jgroups.Receiver;
import org.jgroups.protocols.FD_ALL3;
import org.jgroups.protocols.FRAG2;
import org.jgroups.protocols.MFC;
import org.jgroups.protocols.SEQUENCER;
import org.jgroups.protocols.TCP;
import org.jgroups.protocols.TCPPING;
import org.jgroups.protocols.UFC;
import org.jgroups.protocols.UNICAST3;
import org.jgroups.protocols.VERIFY_SUSPECT2;
import org.jgroups.protocols.pbcast.GMS;
import org.jgroups.protocols.pbcast.NAKACK2;
import org.jgroups.protocols.pbcast.STABLE;
import org.jspecify.annotations.Nullable;

/** JGroups's TCP stack with SEQUENCER above flow control, as its sequencer.xml has it, on loopback alone. */
final class JGroupsMember implements GroupLoad.Library {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final int port;
    private @Nullable JChannel channel;

    JGroupsMember() throws IOException {
        System.setProperty("java.net.preferIPv4Stack", "true");
        try (var free = new ServerSocket(0, 1, LOOPBACK)) {
            port = free.getLocalPort();
        }
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void join(List<Integer> ports, Consumer<ByteBuffer> deliver) throws Exception {
        var tcp = new TCP();
        tcp.setBindAddress(LOOPBACK);
        tcp.setBindPort(port);
        tcp.setPortRange(0);
        tcp.tcpNodelay(true);
        var discovery = new TCPPING();
        discovery.initialHosts(List.of(new InetSocketAddress(LOOPBACK, ports.get(0))));
        discovery.setPortRange(0);
        channel = new JChannel(
                tcp,
                discovery,
                new FD_ALL3(),
                new VERIFY_SUSPECT2(),
                new NAKACK2().useMcastXmit(false),
                new UNICAST3(),
                new STABLE().setMaxBytes(4_000_000),
                new GMS().printLocalAddress(false).setJoinTimeout(1000),
                new UFC().setMaxCredits(2_000_000),
                new MFC().setMaxCredits(2_000_000),
                new SEQUENCER(),
                new FRAG2());
        // The handler exists once the stack does, and would open its sockets on connecting.
        tcp.getDiagnosticsHandler().setEnabled(false);
        channel.setReceiver(new Receiver() {
            @Override
            public void receive(Message message) {
                deliver.accept(ByteBuffer.wrap(message.getArray(), message.getOffset(), message.getLength()));
            }
        });
        channel.connect("benchmark");
    }

    @Override
    public boolean isSequencer() {
        return requireNonNull(channel).getView().getCoord().equals(channel.getAddress());
    }

    @Override
    public void awaitMembers() {
        while (requireNonNull(channel).getView().size() < 3) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    @Override
    public void multicast(byte[] payload) throws Exception {
        requireNonNull(channel).send(new BytesMessage(null, payload));
    }
}
