//! Serde: an element's standard encoding, as hexadecimal in text formats and as bytes in binary ones. Reading checks it.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::groups::{Group, PointGroup};
use super::{Affine, Curve, Element, Scalar};

macro_rules! as_bytes {
    ($type:ident<$parameter:ident: $bound:ident>) => {
        impl<$parameter: $bound> Serialize for $type<$parameter> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serdect::slice::serialize_hex_lower_or_bin(&self.to_bytes(), serializer)
            }
        }

        impl<'de, $parameter: $bound> Deserialize<'de> for $type<$parameter> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let mut bytes = serdect::slice::deserialize_hex_or_bin_vec(deserializer)?;
                let value = Self::from_bytes(&bytes).map_err(D::Error::custom);
                zeroize::Zeroize::zeroize(&mut bytes[..]);
                value
            }
        }
    };
}

as_bytes!(Scalar<C: Curve>);
as_bytes!(Element<G: Group>);
as_bytes!(Affine<G: PointGroup>);
