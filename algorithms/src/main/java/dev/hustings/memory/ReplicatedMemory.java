package dev.hustings.memory;

import dev.hustings.protocol.Effects;
import dev.hustings.topology.Port;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The snapshot of Afek et al. (1993) over {@link Abd} registers. It survives the crash of a minority of the replicas,
 * and of any number of processes.
 *
 * <p>A scan reads all registers until two passes agree. If instead one process writes twice, its second write carries
 * a snapshot that was taken wholly within the scan, and the scan returns that: at most n + 2 passes for n cells. In the
 * paper a write begins with a scan for this purpose. Here writes and snapshots alternate, so the last snapshot serves.
 */
record ReplicatedMemory(int replicas, Interest interest) implements Memory<ReplicatedMemory.Client, Replica> {
    /**
     * A process's side of the memory.
     *
     * @param view its last snapshot
     * @param first the registers that the first pass of the current scan found; empty until then
     * @param previous likewise for its latest pass
     */
    record Client(int process, Abd registers, View<Object> view, List<Register> first, List<Register> previous) {
        Client beginning(Abd operation) {
            return new Client(process, operation, view, List.of(), List.of());
        }
    }

    @Override
    public List<String> servers() {
        return IntStream.rangeClosed(1, replicas)
                .mapToObj(number -> "replica" + number)
                .toList();
    }

    @Override
    public int spareServers() {
        return (replicas - 1) / 2;
    }

    @Override
    public Client client(int process, int cells) {
        return new Client(process, Abd.idle(cells), View.blank(0), List.of(), List.of());
    }

    @Override
    public Client write(Client client, Object state, Effects<Object, ?> effects) {
        long seq = client.registers().known().get(client.process()).seq() + 1;
        var register = new Register(client.process(), seq, Optional.of(state), client.view());
        return client.beginning(client.registers().write(register, effects));
    }

    @Override
    public Client snapshot(Client client, Effects<Object, ?> effects) {
        return client.beginning(client.registers().read(effects));
    }

    @Override
    public Client snapshotAfter(Client client, View<Object> last, Effects<Object, ?> effects) {
        // A borrowed snapshot is older than the registers that came with it, so the news may have come already.
        Abd registers = client.registers();
        return interest.hasNews(client.process(), last, statesOf(registers.known()))
                ? snapshot(client, effects)
                : client.beginning(
                        registers.readAfterNews(last.cell(client.process()).orElseThrow(), effects));
    }

    @Override
    public Progress<Client> hear(Client client, Port server, Object message, Effects<Object, ?> effects) {
        var reply = (Replica.Reply) message;
        if (!client.registers().expects(reply)) {
            return new Underway<>(client);
        }
        Abd registers = client.registers().hear(server, reply, replicas / 2 + 1, effects);
        var heard = new Client(client.process(), registers, client.view(), client.first(), client.previous());
        if (registers.phase() != Abd.Phase.IDLE) {
            return new Underway<>(heard);
        }
        return client.registers().phase() == Abd.Phase.WRITING ? new Wrote<>(heard) : afterPass(heard, effects);
    }

    @Override
    public Replica server(int cells) {
        return Replica.blank(cells);
    }

    @Override
    public Replica serve(Replica replica, Port client, Object message, Effects<Object, ?> effects) {
        return replica.serve(client, message, interest, effects);
    }

    private static Progress<Client> afterPass(Client client, Effects<Object, ?> effects) {
        List<Register> read = client.registers().known();
        List<Register> first = client.first().isEmpty() ? read : client.first();
        boolean unchanged = !client.previous().isEmpty()
                && Register.since(client.previous(), read, 1).isEmpty();
        Optional<View<Object>> snapshot = unchanged
                ? Optional.of(statesOf(read))
                : Register.since(first, read, 2).stream().findFirst().map(Register::view);
        if (snapshot.isPresent()) {
            View<Object> view = snapshot.get();
            return new Saw<>(new Client(client.process(), client.registers(), view, List.of(), List.of()), view);
        }
        return new Underway<>(
                new Client(client.process(), client.registers().read(effects), client.view(), first, read));
    }

    private static View<Object> statesOf(List<Register> registers) {
        return View.of(registers.size(), owner -> registers.get(owner).state());
    }
}
