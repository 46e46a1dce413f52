"""The usual short names and packages of scientific Python. Every library's scripts may use them."""

import re

SHORT_NAMES = {
    "np": "numpy", "pd": "pandas", "pl": "polars", "pa": "pyarrow", "xr": "xarray", "sp": "scipy", "sym": "sympy",
    "sy": "sympy", "nx": "networkx", "mpl": "matplotlib", "plt": "matplotlib.pyplot", "sns": "seaborn",
    "da": "dask.array", "dd": "dask.dataframe", "u": "astropy.units", "sm": "statsmodels.api", "jnp": "jax.numpy",
    "tf": "tensorflow", "gpd": "geopandas", "px": "plotly.express",
}  # fmt: skip
# A library's users may give it a short name that means another package elsewhere.
OWN_SHORT_NAMES = {"sympy": ("sp", "sm", "smp")}

_SAME_NAME = """
    numpy scipy pandas matplotlib seaborn pyarrow polars xarray dask distributed h5py netCDF4 cftime zarr sympy mpmath
    networkx numba numexpr joblib pytz tqdm pytest psutil packaging typing_extensions openpyxl lxml sqlalchemy IPython
    lightgbm statsmodels bottleneck pint hypothesis pydantic requests jinja2 cloudpickle
"""
PACKAGES = {
    **{name: (name,) for name in _SAME_NAME.split()},
    "dask": ("dask[array]",),
    "PIL": ("pillow",),
    "cv2": ("opencv-python-headless",),
    "sklearn": ("scikit-learn",),
    "dateutil": ("python-dateutil",),
    "yaml": ("PyYAML",),
}
# For such code, a library usually imports the package itself.
USED_WITHOUT_IMPORT = {
    "matplotlib": re.compile(r"\bplot\w*[.(]"),
    "numpy": re.compile(r"\b(?:to_numpy|lambdify)\("),
    "pandas": re.compile(r"\b(?:to_pandas|as_frame)\b"),
    "pyarrow": re.compile(r"_(?:parquet|feather|arrow)\("),
    "dask": re.compile(r"\.chunk\(|\bchunks="),
    "netCDF4": re.compile(r"_netcdf\(|\bopen_(?:mf)?dataset\("),
    "openpyxl": re.compile(r"_excel\("),
}
