"""Holds the writable layer to a plain folder: the same seeded operations go to both, and all that can be seen is compared.

    faithful_disk.py PAKFS BACKEND EMPTY_FOLDER SEED OPERATIONS OPERATIONS_PER_MOUNT

Paths are typed in mixed case, and files stay open and mapped across other operations and changes of layers. Each mount
ends with an unmount or with kill -9, and the next one must show exactly the same.
"""
import errno, json, mmap, os, random, shutil, signal, stat, subprocess, sys, time

PAKFS, BACKEND, WORK = sys.argv[1:4]
SEED, OPERATIONS, PER_MOUNT = map(int, sys.argv[4:])
MOUNT, MODEL, WRITES, BASE, PATCH = (f'{WORK}/{name}' for name in ('mnt', 'model', 'writes', 'base', 'patch'))
NAMES = ['a', 'b', 'c', 'Xy', 'ñu', 'n' * 250]
FOLDERS = ['', 'a/', 'a/b/', 'c/', 'c/a/']
SHIPPED = [folder + name for folder in FOLDERS for name in NAMES[3:]]
TARGETS = ['no/where', 'no//where/', './no/../where', '/no/such/ü']
# Times up to this one were set on purpose, and must be equal. Later ones come from the clock.
SHIPPED_TIME = 1_000_000_000 * 10**9
OWNER_BITS = 0 if os.getuid() == 0 else 0o700
MOUNTS_PER_LAYER = 3
dice = random.Random(SEED)


def pakfs(*arguments):
    return subprocess.run([PAKFS, *arguments], check=True, stdout=subprocess.PIPE, timeout=120).stdout


def stage(root, size):
    for path in SHIPPED:
        os.makedirs(os.path.dirname(f'{root}/{path}'), exist_ok=True)
        with open(f'{root}/{path}', 'wb') as file:
            file.write(dice.randbytes(size))
    os.symlink(TARGETS[1], f'{root}/a/c')
    for path in SHIPPED + FOLDERS + ['a/c']:
        os.utime(f'{root}/{path}', ns=(SHIPPED_TIME, SHIPPED_TIME), follow_symlinks=False)


def summary(status, exact=False):
    modified = status.st_mtime_ns if exact or status.st_mtime_ns <= SHIPPED_TIME else 'recent'
    return oct(status.st_mode), modified, None if stat.S_ISDIR(status.st_mode) else status.st_size


def describe(root, exact=False, path=''):
    status = os.lstat(root + path)
    found = {path: summary(status, exact)}
    if stat.S_ISDIR(status.st_mode):
        names = os.listdir(root + path)
        assert len(names) == len(set(names)), f'{path} lists a name twice'
        for name in names:
            found.update(describe(root, exact, f'{path}/{name}'))
    elif stat.S_ISLNK(status.st_mode):
        found[path] += (os.readlink(root + path),)
    else:
        with open(root + path, 'rb') as file:
            found[path] += (hash(file.read()),)
    return found


def assert_same(got, wanted, when):
    differences = {path: (got.get(path), wanted.get(path)) for path in {*got, *wanted} if got.get(path) != wanted.get(path)}
    assert not differences, f'seed {SEED}, {when}: {differences}'


def spelled(path):
    """The path as the model spells it, as far as it exists."""
    result = []
    for name in path.split('/'):
        folder = '/'.join([MODEL, *result])
        there = os.listdir(folder) if os.path.isdir(folder) else []
        result.append(next((other for other in there if other.lower() == name.lower()), name))
    return '/'.join(result)


def any_path():
    names = dice.choices(NAMES[:3], k=dice.choice([0, 0, 1, 1, 2])) + [dice.choice(NAMES)]
    return '/'.join(dice.choice([str, str.upper, str.lower])(name) for name in names)


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except OSError as error:
        return errno.errorcode[error.errno]


class OpenPair:
    """One file, open in the mount and in the model."""

    def __init__(self, descriptors, writable):
        self.descriptors, self.writable, self.maps = descriptors, writable, []
        self.inode = os.fstat(descriptors[1]).st_ino

    def close(self):
        for closable in self.maps:
            closable.close()
        for descriptor in self.descriptors:
            os.close(descriptor)


class Trial:
    """One writable layer, from its first mount to its last."""

    def __init__(self):
        for folder in (MODEL, WRITES):
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(BASE, MODEL, symlinks=True)
        shutil.copytree(BASE, WRITES, ignore=lambda folder, names: names)
        self.patched, self.open, self.step, self.pid = False, [], 0, 0
        # The files that still come from the build, by their inodes in the model.
        self.pristine = {os.stat(f'{MODEL}/{path}').st_ino: path for path in SHIPPED}

    def mount(self):
        sources = [BASE, PATCH] if self.patched else [BASE]
        options = ['--view', 'build', '--backend', BACKEND, '--writes', WRITES, '--json']
        self.pid = json.loads(pakfs('mount', *sources, MOUNT, *options))['pid']

    def both(self, what, action, on_mount, on_model):
        got, wanted = attempt(action, on_mount), attempt(action, on_model)
        assert got == wanted, f'seed {SEED}, step {self.step}: {what} {on_mount} gave {got!r:.200}, not {wanted!r:.200}'
        return not isinstance(wanted, str)

    def forget_below(self, path):
        self.pristine = {inode: kept for inode, kept in self.pristine.items() if not f'{kept}/'.startswith(f'{path}/')}

    def by_path(self):
        typed = any_path()
        path, data = spelled(typed), dice.randbytes(dice.randrange(1, 9000))
        before = attempt(os.lstat, f'{MODEL}/{path}')
        kind = None if isinstance(before, str) else stat.S_IFMT(before.st_mode)
        size = dice.randrange(20_000)
        size += kind is not None and size == before.st_size
        mode = dice.randrange(0o4000 if kind == stat.S_IFDIR else 0o2000) | OWNER_BITS
        # The JDK sets a link's time in microseconds.
        moment = dice.randrange(SHIPPED_TIME) // (unit := 1000 if kind == stat.S_IFLNK else 1) * unit
        flags, target = dice.choice([0, os.O_CREAT, os.O_CREAT | os.O_EXCL, os.O_TRUNC, os.O_APPEND]), dice.choice(TARGETS)

        def write(file):
            with open(os.open(file, os.O_WRONLY | flags, mode), 'wb', buffering=0) as opened:
                opened.seek(size)
                opened.write(data)

        what, action = dice.choice([
            ('write', write), ('write', write), ('unlink', os.unlink), ('rmdir', os.rmdir),
            ('stat', lambda file: summary(os.lstat(file))),
            ('truncate', lambda file: os.truncate(file, size)),
            ('mkdir', lambda file: os.mkdir(file, mode)),
            ('mkdir', lambda file: os.mkdir(file, mode)),
            ('symlink', lambda file: os.symlink(target, file)),
            ('chmod', lambda file: os.chmod(file, mode)),
            ('utime', lambda file: os.utime(file, ns=(moment, moment), follow_symlinks=False)),
        ])
        if self.both(what, action, f'{MOUNT}/{typed}', f'{MODEL}/{path}') and kind == stat.S_IFREG:
            if what != 'stat' and (what != 'chmod' or mode != stat.S_IMODE(before.st_mode)):
                self.pristine.pop(before.st_ino, None)

    def rename(self):
        typed = any_path(), any_path()
        old, new = map(spelled, typed)
        ends = [f'{MOUNT}/{path}' for path in typed], [f'{MODEL}/{old}', f'{MODEL}/{new}']
        if self.both('rename', lambda pair: os.rename(*pair), *ends) and old != new:
            os.rename(ends[1][1], os.path.join(os.path.dirname(ends[1][1]), os.path.basename(typed[1])))
            self.forget_below(old)
            self.forget_below(new)

    def open_or_close(self):
        if len(self.open) >= dice.randrange(4, 9):
            self.open.pop(dice.randrange(len(self.open))).close()
        typed, flags, opened = any_path(), dice.choice([os.O_RDONLY, os.O_RDWR, os.O_RDWR]), []
        path = f'{MODEL}/{spelled(typed)}'
        if not os.path.isdir(path) and self.both('open', lambda file: opened.append(os.open(file, flags)), f'{MOUNT}/{typed}', path):
            self.open.append(OpenPair(opened, flags == os.O_RDWR))

    def by_descriptor(self, pair, only=None):
        at, data = dice.randrange(20_000), dice.randbytes(dice.randrange(1, 9000))
        reads = {'pread': lambda file: os.pread(file, 30_000, at), 'fstat': lambda file: summary(os.fstat(file))}
        changes = {
            'pwrite': lambda file: os.pwrite(file, data, at),
            'ftruncate': lambda file: os.ftruncate(file, at),
            'futimens': lambda file: os.utime(file, ns=(at, at)),
        }
        others = {'nlink': lambda file: os.fstat(file).st_nlink, 'fsync': os.fsync if dice.random() < 0.1 else os.get_blocking}
        choices = {**reads, **changes, **others} if pair.writable else reads
        what = only or dice.choice(list(choices))
        self.both(what, choices[what], *pair.descriptors)
        if what in changes:
            self.pristine.pop(pair.inode, None)

    def by_mapping(self, pair):
        size = os.fstat(pair.descriptors[1]).st_size
        if size and not pair.maps:
            access = mmap.ACCESS_WRITE if pair.writable else mmap.ACCESS_READ
            pair.maps = [mmap.mmap(file, size, access=access) for file in pair.descriptors]
        if size and pair.maps:
            size = min(size, len(pair.maps[1]))
            if pair.writable and dice.random() < 0.5:
                at, byte = dice.randrange(size), dice.randrange(256)
                for mapped, file in zip(pair.maps, pair.descriptors):
                    mapped[at] = byte
                    # File systems differ in when a store into a mapping sets the time.
                    os.utime(file)
                pair.maps[0].flush()
                self.pristine.pop(pair.inode, None)
            self.both('mapping', lambda mapped: mapped[:size], *pair.maps)

    def change_layers(self):
        pakfs('layer', 'remove' if self.patched else 'add', MOUNT, PATCH)
        self.patched = not self.patched
        # A file that is open for writing stays the file at its path.
        for pair in self.open:
            if pair.writable and pair.inode in self.pristine:
                self.by_descriptor(pair, 'pwrite')
        for inode, path in list(self.pristine.items()):
            folder = os.path.dirname(f'{MODEL}/{path}')
            before = os.stat(folder).st_mtime_ns
            os.rename(shutil.copy2(f'{PATCH if self.patched else BASE}/{path}', f'{WORK}/next'), f'{MODEL}/{path}')
            os.utime(folder, ns=(before, before))
            del self.pristine[inode]
            self.pristine[os.stat(f'{MODEL}/{path}').st_ino] = path

    def operate(self, count):
        # Early too, while many files are still the build's. libfuse 2 cannot change layers.
        changes = (30, count // 2) if BACKEND == 'kernel' else ()
        for index in range(count):
            self.step += 1
            kind = dice.random()
            if kind < 0.15 or (index < 15 and self.pristine):
                self.open_or_close()
            elif kind < 0.3:
                self.rename()
            elif kind < 0.7 or not self.open:
                self.by_path()
            else:
                (self.by_descriptor if kind < 0.92 else self.by_mapping)(dice.choice(self.open))
            if index in changes:
                self.change_layers()
            if index % max(100, count // 20) == 0 or index in changes:
                assert_same(describe(MOUNT), describe(MODEL), f'after step {self.step}')

    def close_all(self):
        while self.open:
            attempt(self.open.pop().close)

    def assert_space_is_freed(self):
        def held():
            links = (attempt(os.readlink, f'/proc/{self.pid}/fd/{file}') for file in os.listdir(f'/proc/{self.pid}/fd'))
            return [link for link in links if link.startswith(WRITES) and link.endswith('(deleted)')]

        deadline = time.time() + 20
        while held():
            assert time.time() < deadline, f'deleted files are still open: {held()}'
            time.sleep(0.02)
        for folder, _, names in os.walk(WRITES):
            for name in names:
                shown = os.path.lexists(f'{MODEL}/' + spelled(os.path.relpath(f'{folder}/{name}', WRITES)))
                assert shown or (name.startswith('.pakfs-1-') and 'draft' not in name), f'{folder}/{name} is left over'

    def end_mount(self, by_kill):
        if by_kill:
            os.kill(self.pid, signal.SIGKILL)
            while attempt(os.statvfs, MOUNT) != 'ENOTCONN':
                time.sleep(0.02)
        self.close_all()
        if not by_kill:
            self.assert_space_is_freed()
        pakfs('unmount', MOUNT)


def main():
    os.umask(0o022)
    stage(BASE, 9000)
    stage(PATCH, 12_000)
    for done in range(0, OPERATIONS, PER_MOUNT * MOUNTS_PER_LAYER):
        trial = Trial()
        trial.mount()
        for start in range(done, min(OPERATIONS, done + PER_MOUNT * MOUNTS_PER_LAYER), PER_MOUNT):
            trial.operate(PER_MOUNT)
            before = describe(MOUNT, exact=True)
            trial.end_mount(by_kill=start // PER_MOUNT % 2 == 0)
            trial.mount()
            assert_same(describe(MOUNT, exact=True), before, f'in the mount after step {trial.step}')
            assert_same(describe(MOUNT), describe(MODEL), f'in the mount after step {trial.step}')
        trial.end_mount(by_kill=False)
        print(f'{done + trial.step} operations agree', flush=True)


try:
    main()
finally:
    subprocess.run(['sh', '-c', 'umount -f -l "$0" || fusermount3 -uz "$0"', MOUNT], stderr=subprocess.DEVNULL)
