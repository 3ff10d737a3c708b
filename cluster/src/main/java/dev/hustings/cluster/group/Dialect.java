package dev.hustings.cluster.group;

import static java.util.Objects.requireNonNull;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.input.Text;
import dev.hustings.multicast.Payload;
import dev.hustings.order.Finish;
import dev.hustings.order.Notice;
import dev.hustings.order.Snapshot;
import dev.hustings.protocol.Input;
import dev.hustings.views.GroupEvent;
import dev.hustings.views.GroupRequest;
import java.util.Optional;

/** What differs between the protocols behind groups, of which {@code E} are the events. */
interface Dialect<E> {
    String MAX_PAYLOAD = "max-payload";

    Dialect<Notice> TOTAL_ORDER = new Dialect<>() {
        @Override
        public Class<Notice> events() {
            return Notice.class;
        }

        @Override
        public long initialCredit(Algorithm<?> algorithm) {
            return 0;
        }

        @Override
        public long cost(Payload payload) {
            return payload.weight();
        }

        @Override
        public long credit(Notice event) {
            return event instanceof Notice.Room room ? room.weight() : 0;
        }

        @Override
        public boolean isForApplication(Notice event) {
            return !(event instanceof Notice.Room || event instanceof Notice.Sent);
        }

        @Override
        public long weight(Notice event) {
            if (event instanceof Notice.Restored restored) {
                return restored.state().weight();
            }
            return event instanceof Notice.Delivered delivered
                    ? delivered.packet().weight()
                    : 0;
        }

        @Override
        public Optional<Input> joining() {
            return Optional.empty();
        }

        @Override
        public Input leaving() {
            return new Finish();
        }

        @Override
        public boolean hasLeft(Notice event) {
            return event instanceof Notice.Finished;
        }

        @Override
        public boolean takes(Input request) {
            return request instanceof Snapshot;
        }
    };

    Dialect<GroupEvent> VIEWS = new Dialect<>() {
        @Override
        public Class<GroupEvent> events() {
            return GroupEvent.class;
        }

        @Override
        public long initialCredit(Algorithm<?> algorithm) {
            return setting(algorithm, "backlog");
        }

        @Override
        public long cost(Payload payload) {
            return 1;
        }

        @Override
        public long credit(GroupEvent event) {
            return event instanceof GroupEvent.Sent sent ? sent.count() : 0;
        }

        @Override
        public boolean isForApplication(GroupEvent event) {
            return !(event instanceof GroupEvent.Sent || event instanceof GroupEvent.Outside);
        }

        @Override
        public long weight(GroupEvent event) {
            return event instanceof GroupEvent.Delivered delivered ? Payload.weightOf(delivered.payloads()) : 0;
        }

        @Override
        public Optional<Input> joining() {
            return Optional.of(GroupRequest.JOIN);
        }

        @Override
        public Input leaving() {
            return GroupRequest.LEAVE;
        }

        @Override
        public boolean hasLeft(GroupEvent event) {
            return event instanceof GroupEvent.Left;
        }

        @Override
        public boolean takes(Input request) {
            return request == GroupRequest.FLUSH;
        }
    };

    /** A count that {@link Group} always sets. */
    static int setting(Algorithm<?> algorithm, String key) {
        return Text.count(key, requireNonNull(algorithm.settings().get(key)), 0);
    }

    Class<E> events();

    /** The protocol refuses no payload whose {@link #cost} is covered by this and by {@link #credit}. */
    long initialCredit(Algorithm<?> algorithm);

    long cost(Payload payload);

    long credit(E event);

    /** Events of flow control are not. */
    boolean isForApplication(E event);

    /** The memory that the event's payloads take. */
    long weight(E event);

    Optional<Input> joining();

    Input leaving();

    boolean hasLeft(E event);

    /** Whether an application may ask this of the protocol. */
    boolean takes(Input request);
}
