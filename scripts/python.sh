# Sourced by the other scripts, from the project's root.

# Activates an environment under target/ that has one dependency group of pyproject.toml.
use_python_group() {
    [[ -x target/venv/bin/pip ]] || python3 -m venv target/venv
    export PATH=$PWD/target/venv/bin:$PATH
    python -m pip install --quiet --disable-pip-version-check 'pip>=25.1'
    python -m pip install --quiet --disable-pip-version-check --group "$1"
}

# Puts the package, with the module that Cargo built in that folder, on Python's path.
use_package_from() {
    local ending=so
    [[ $(uname) == Darwin ]] && ending=dylib
    rm -rf "$1/python" && mkdir "$1/python"
    cp -R python/sextic "$1/python/"
    cp "$1/libsextic_python.$ending" "$1/python/sextic/_native.abi3.so"
    cp "$1/examples/librust_loop.$ending" "$1/python/rust_loop.abi3.so"
    export PYTHONPATH=$PWD/$1/python SEXTIC_BUILD=$PWD/$1
}
