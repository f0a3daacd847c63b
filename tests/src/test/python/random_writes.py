# Does the same random operations in the working folder and in ARGUMENT/model, and compares all that can be seen.
# SEED is set in front of this text.
import errno
import os
import random
import stat
import sys

ROOTS = ['.', sys.argv[1] + '/model']
NAMES = ['a', 'b', 'c', 'x', 'y', 'z']
dice = random.Random(SEED)


def describe(path):
    status = os.lstat(path)
    if stat.S_ISLNK(status.st_mode):
        return os.readlink(path)
    if stat.S_ISDIR(status.st_mode):
        return status.st_mode, [(name, describe(f'{path}/{name}')) for name in sorted(os.listdir(path))]
    with open(path, 'rb') as file:
        return status.st_mode, status.st_size, file.read()


def write(path, flags, position, data):
    file = os.open(path, os.O_WRONLY | flags, 0o640)
    try:
        os.lseek(file, position, os.SEEK_SET)
        os.write(file, data)
    finally:
        os.close(file)


def touch(path, time):
    os.utime(path, (time, time))
    return os.stat(path).st_mtime


def attempt(action, root):
    try:
        return action(root + '/')
    except OSError as error:
        return errno.errorcode[error.errno]


for step in range(400):
    assert step % 10 or describe(ROOTS[0]) == describe(ROOTS[1]), f'the trees differ before step {step}'
    path, other = ('/'.join(dice.choices(NAMES, k=dice.choice([1, 1, 2, 2, 3]))) for _ in range(2))
    number = dice.randrange(40_000)
    data = dice.randbytes(dice.randrange(9000))
    flags = dice.choice([0, os.O_CREAT, os.O_CREAT | os.O_EXCL, os.O_TRUNC, os.O_APPEND])
    name, action = dice.choice([
        ('write', lambda root: write(root + path, flags, number, data)),
        ('truncate', lambda root: os.truncate(root + path, number)),
        ('rename', lambda root: os.rename(root + path, root + other)),
        ('rename', lambda root: os.rename(root + path, root + other)),
        ('unlink', lambda root: os.unlink(root + path)),
        ('rmdir', lambda root: os.rmdir(root + path)),
        ('mkdir', lambda root: os.mkdir(root + path, 0o750)),
        ('symlink', lambda root: os.symlink('x', root + path)),
        ('chmod', lambda root: os.chmod(root + path, 0o700 | number & 0o77)),
        ('touch', lambda root: touch(root + path, number)),
    ])
    mounted, model = (attempt(action, root) for root in ROOTS)
    assert mounted == model, f'step {step}: {name} {path} {other} gave {mounted}, not {model}'
assert describe(ROOTS[0]) == describe(ROOTS[1])
