<?xml version="1.0" encoding="UTF-8"?>
<!-- Created by libAntimony version v3.3.0 with libSBML version 5.21.2. -->
<sbml xmlns="http://www.sbml.org/sbml/level3/version2/core" level="3" version="2">
  <model metaid="hornberg_2005" id="hornberg_2005" name="Hornberg et al. 2005, as in the ERK multimodel study" timeUnits="second">
    <listOfCompartments>
      <compartment sboTerm="SBO:0000410" id="default_compartment" spatialDimensions="3" size="1" constant="true"/>
    </listOfCompartments>
    <listOfSpecies>
      <species id="c1" name="EGF" compartment="default_compartment" initialConcentration="1.653e-05" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="c2" name="EGFR" compartment="default_compartment" initialConcentration="50000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c3" name="EGF_EGFR" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c4" name="EGF_EGFR_2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c5" name="EGF_EGFR__2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c12" name="Prot" compartment="default_compartment" initialConcentration="81000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c23" name="EGF_EGFR__2_GAP_Grb2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c7" name="EGF_EGFR__2_GAP_Grb2_Prot" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c9" name="Proti" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c18" name="EGF_EGFRi__2_GAP_Grb2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c6" name="EGFRi" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c8" name="EGF_EGFRi__2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c14" name="GAP" compartment="default_compartment" initialConcentration="12000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c15" name="EGF_EGFR__2_GAP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c16" name="EGFi" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c10" name="EGF_EGFRi" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c11" name="EGF_EGFRi_2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c17" name="EGF_EGFRi__2_GAP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c22" name="Grb2" compartment="default_compartment" initialConcentration="11000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c24" name="Sos" compartment="default_compartment" initialConcentration="26300" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c25" name="EGF_EGFR__2_GAP_Grb2_Sos" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c26" name="Ras_GDP" compartment="default_compartment" initialConcentration="72000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c27" name="EGF_EGFR__2_GAP_Grb2_Sos_Ras_GDP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c28" name="Ras_GTP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c43" name="Ras_GTP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c29" name="EGF_EGFR__2_GAP_Grb2_Sos_Ras_GTP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c31" name="Shc" compartment="default_compartment" initialConcentration="101000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c32" name="EGF_EGFR__2_GAP_SHC" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c33" name="EGF_EGFR__2_GAP_SHC_0" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c34" name="EGF_EGFR__2_GAP_SHC__Grb2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c35" name="EGF_EGFR__2_GAP_SHC__Grb2_Sos" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c36" name="EGF_EGFR__2_GAP_SHC__Grb2_Sos_Ras_GDP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c41" name="Raf" compartment="default_compartment" initialConcentration="40000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c42" name="Raf_Ras_GTP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c45" name="Raf_0" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c37" name="EGF_EGFR__2_GAP_SHC__Grb2_Sos_Ras_GTP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c38" name="Shc__Grb2_Sos" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c30" name="Grb2_Sos" compartment="default_compartment" initialConcentration="40000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c40" name="Shc_0" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c39" name="Shc__Grb2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c44" name="Phosphatase1" compartment="default_compartment" initialConcentration="40000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c46" name="Raf__phosphatase1" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c47" name="MEK" compartment="default_compartment" initialConcentration="21000000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c48" name="MEK_Raf" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c49" name="MEK_P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c50" name="MEK_P_Raf" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c51" name="MEK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c53" name="phosphatse2" compartment="default_compartment" initialConcentration="40000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c52" name="MEK_PP_phosphatase2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c54" name="MEK_P_phosphatase2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c55" name="ERK" compartment="default_compartment" initialConcentration="22100000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c56" name="ERK_MEK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c57" name="ERK_P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c58" name="ERK_P_MEKPP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c59" name="ERK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c60" name="phosphatase3" compartment="default_compartment" initialConcentration="10000000" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c61" name="ERK_PP_phosphatase3" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c62" name="ERK_P_phosphatase3" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c19" name="EGF_EGFRi__2_GAP_Grb2_Sos" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c20" name="EGF_EGFRi__2_GAP_Grb2_Sos_Ras_GDP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c69" name="Ras_GTPi" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c71" name="Ras_GTPi_0" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c21" name="EGF_EGFRi__2_GAP_Grb2_Sos_Ras_GTP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c63" name="EGF_EGFRi__2_GAP_SHC" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c64" name="EGF_EGFRi__2_GAP_SHC_0" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c65" name="EGF_EGFRi__2_GAP_SHC__Grb2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c66" name="EGF_EGFRi__2_GAP_SHC__Grb2_Sos" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c67" name="EGF_EGFRi__2_GAP_SHC__Grb2_Sos_Ras_GDP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c70" name="Raf_Ras_GTPi" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c72" name="Rafi" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c68" name="EGF_EGFRi__2_GAP_SHC__Grb2_Sos_Ras_GTP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c73" name="Rafi__phosphatase1" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c74" name="MEK_Rafi" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c75" name="MEKi_P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c76" name="MEK_P_Rafi" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c77" name="MEKi_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c78" name="MEKi_PP_phosphatase2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c79" name="MEKi_P_phosphatase2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c80" name="ERKi_MEKi_PP_0" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c81" name="ERKi_P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c82" name="ERKi_P_MEKi_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c83" name="ERKi_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c84" name="ERKi_PP_phosphatase3" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c85" name="ERKi_P_phosphatase3" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c88" name="EGF_EGFR__2_GAP_Grb2_Sos_Prot" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c89" name="EGF_EGFR__2_GAP_Grb2_Sos_Ras_GDP_Prot" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c90" name="EGF_EGFR__2_GAP_Grb2_Sos_Ras_GTP_Prot" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c91" name="EGF_EGFR__2_GAP_SHC__Grb2_Prot_0" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c92" name="EGF_EGFR__2_GAP_SHC__Grb2_Sos_Prot_0" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c93" name="EGF_EGFR__2_GAP_SHC__Grb2_Sos_Ras_GDP_Prot_0" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c94" name="EGF_EGFR__2_GAP_SHC__Grb2_Sos_Ras_GTP_Prot_0" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c95" name="EGF_EGFR__2_GAP_Grb2_Sos_ERK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c96" name="EGF_EGFRi__2_GAP_Grb2_Sos_ERKi_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c97" name="EGF_EGFR__2_GAP_SHC__Grb2_Sos_ERK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c98" name="EGF_EGFRi__2_GAP_SHC__Grb2_Sos_ERKi_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c101" name="Sos_ERK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c102" name="Sos_ERKi_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c99" name="EGF_EGFR__2_GAP_Grb2_Sos_deg" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c103" name="Sosi" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c100" name="EGF_EGFRi__2_GAP_Grb2_Sos_deg" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c86" name="EGFRidag" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c13" name="EGFideg" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="c87" name="EGF_EGFRi___2deg" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
    </listOfSpecies>
    <listOfParameters>
      <parameter id="k1" value="30000000" constant="true"/>
      <parameter id="kd1" value="0.00384" constant="true"/>
      <parameter id="k2" value="1.66e-05" constant="true"/>
      <parameter id="kd2" value="0.1" constant="true"/>
      <parameter id="k3" value="1" constant="true"/>
      <parameter id="kd3" value="0.01" constant="true"/>
      <parameter id="k4" value="1.73e-07" constant="true"/>
      <parameter id="kd4" value="0.00166" constant="true"/>
      <parameter id="k5" value="0" constant="true"/>
      <parameter id="kd5" value="0.0146" constant="true"/>
      <parameter id="k6" value="0.0005" constant="true"/>
      <parameter id="kd6" value="0.005" constant="true"/>
      <parameter id="k8" value="1.66e-06" constant="true"/>
      <parameter id="kd8" value="0.2" constant="true"/>
      <parameter id="k10b" value="0.0543" constant="true"/>
      <parameter id="kd10" value="0.011" constant="true"/>
      <parameter id="k13" value="2.17" constant="true"/>
      <parameter id="kd13" value="0" constant="true"/>
      <parameter id="k15" value="10000" constant="true"/>
      <parameter id="kd15" value="0" constant="true"/>
      <parameter id="k16" value="1.66e-05" constant="true"/>
      <parameter id="kd63" value="0.275" constant="true"/>
      <parameter id="k17" value="1.66e-05" constant="true"/>
      <parameter id="kd17" value="0.06" constant="true"/>
      <parameter id="k18" value="2.5e-05" constant="true"/>
      <parameter id="kd18" value="1.3" constant="true"/>
      <parameter id="k19" value="1.66e-07" constant="true"/>
      <parameter id="kd19" value="0.5" constant="true"/>
      <parameter id="k20" value="3.5e-06" constant="true"/>
      <parameter id="kd20" value="0.4" constant="true"/>
      <parameter id="k21" value="3.66e-07" constant="true"/>
      <parameter id="kd21" value="0.023" constant="true"/>
      <parameter id="k22" value="3.5e-05" constant="true"/>
      <parameter id="kd22" value="0.1" constant="true"/>
      <parameter id="k23" value="6" constant="true"/>
      <parameter id="kd23" value="0.06" constant="true"/>
      <parameter id="kd24" value="0.55" constant="true"/>
      <parameter id="k25" value="1.66e-05" constant="true"/>
      <parameter id="kd25" value="0.0214" constant="true"/>
      <parameter id="k28" value="1.66e-06" constant="true"/>
      <parameter id="kd28" value="0.0053" constant="true"/>
      <parameter id="k29" value="1.17e-06" constant="true"/>
      <parameter id="kd29" value="1" constant="true"/>
      <parameter id="k32" value="4e-07" constant="true"/>
      <parameter id="kd32" value="0.1" constant="true"/>
      <parameter id="k33" value="3.5e-05" constant="true"/>
      <parameter id="kd33" value="0.2" constant="true"/>
      <parameter id="k34" value="7.5e-06" constant="true"/>
      <parameter id="kd34" value="0.03" constant="true"/>
      <parameter id="k35" value="7.5e-06" constant="true"/>
      <parameter id="kd35" value="0.0015" constant="true"/>
      <parameter id="k36" value="0.005" constant="true"/>
      <parameter id="kd36" value="0" constant="true"/>
      <parameter id="k37" value="1.5e-06" constant="true"/>
      <parameter id="kd37" value="0.3" constant="true"/>
      <parameter id="k40" value="5e-05" constant="true"/>
      <parameter id="kd40" value="0.064" constant="true"/>
      <parameter id="k41" value="5e-05" constant="true"/>
      <parameter id="kd41" value="0.0429" constant="true"/>
      <parameter id="k42" value="0.000118" constant="true"/>
      <parameter id="kd42" value="0.2" constant="true"/>
      <parameter id="k43" value="0" constant="true"/>
      <parameter id="kd43" value="1" constant="true"/>
      <parameter id="k44" value="1.95e-05" constant="true"/>
      <parameter id="kd52" value="0.033" constant="true"/>
      <parameter id="k45" value="0" constant="true"/>
      <parameter id="kd45" value="3.5" constant="true"/>
      <parameter id="k47" value="0" constant="true"/>
      <parameter id="kd47" value="2.9" constant="true"/>
      <parameter id="k48" value="2.38e-05" constant="true"/>
      <parameter id="kd48" value="0.8" constant="true"/>
      <parameter id="k49" value="0" constant="true"/>
      <parameter id="kd49" value="0.0568" constant="true"/>
      <parameter id="k50" value="4.5e-07" constant="true"/>
      <parameter id="kd50" value="0.5" constant="true"/>
      <parameter id="k52" value="8.91e-05" constant="true"/>
      <parameter id="kd44" value="0.0183" constant="true"/>
      <parameter id="k53" value="0" constant="true"/>
      <parameter id="kd53" value="16" constant="true"/>
      <parameter id="k55" value="0" constant="true"/>
      <parameter id="kd55" value="5.7" constant="true"/>
      <parameter id="k56" value="2.35e-05" constant="true"/>
      <parameter id="kd56" value="0.6" constant="true"/>
      <parameter id="k57" value="0" constant="true"/>
      <parameter id="kd57" value="0.246" constant="true"/>
      <parameter id="k58" value="8.33e-06" constant="true"/>
      <parameter id="kd58" value="0.5" constant="true"/>
      <parameter id="k126" value="1.66e-07" constant="true"/>
      <parameter id="kd126" value="2" constant="true"/>
      <parameter id="k127" value="0" constant="true"/>
      <parameter id="kd127" value="0.0001" constant="true"/>
      <parameter id="k60" value="0.0055" constant="true"/>
      <parameter id="kd60" value="0" constant="true"/>
      <parameter id="k61" value="0.00067" constant="true"/>
      <parameter id="kd61" value="0" constant="true"/>
    </listOfParameters>
    <listOfReactions>
      <reaction id="r1" reversible="true">
        <listOfReactants>
          <speciesReference species="c2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c3" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <listOfModifiers>
          <modifierSpeciesReference species="c1"/>
        </listOfModifiers>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k1 </ci>
                <ci> c1 </ci>
                <ci> c2 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd1 </ci>
                <ci> c3 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r2" reversible="true">
        <listOfReactants>
          <speciesReference species="c3" stoichiometry="2" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c4" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k2 </ci>
                <apply>
                  <power/>
                  <ci> c3 </ci>
                  <cn type="integer"> 2 </cn>
                </apply>
              </apply>
              <apply>
                <times/>
                <ci> kd2 </ci>
                <ci> c4 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r3" reversible="true">
        <listOfReactants>
          <speciesReference species="c4" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c5" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k3 </ci>
                <ci> c4 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd3 </ci>
                <ci> c5 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r4" reversible="true">
        <listOfReactants>
          <speciesReference species="c12" stoichiometry="1" constant="true"/>
          <speciesReference species="c23" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c7" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k4 </ci>
                <ci> c12 </ci>
                <ci> c23 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd4 </ci>
                <ci> c7 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r5" reversible="true">
        <listOfReactants>
          <speciesReference species="c9" stoichiometry="1" constant="true"/>
          <speciesReference species="c18" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c7" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k5 </ci>
                <ci> c18 </ci>
                <ci> c9 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd5 </ci>
                <ci> c7 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r6" reversible="true">
        <listOfReactants>
          <speciesReference species="c2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c6" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c2 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c6 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r7" reversible="true">
        <listOfReactants>
          <speciesReference species="c5" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c8" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c5 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c8 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r8" reversible="true">
        <listOfReactants>
          <speciesReference species="c5" stoichiometry="1" constant="true"/>
          <speciesReference species="c14" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c15" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k8 </ci>
                <ci> c14 </ci>
                <ci> c5 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd8 </ci>
                <ci> c15 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r9" reversible="true">
        <listOfReactants>
          <speciesReference species="c23" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c18" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c23 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c18 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r10" reversible="true">
        <listOfReactants>
          <speciesReference species="c6" stoichiometry="1" constant="true"/>
          <speciesReference species="c16" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c10" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k10b </ci>
                <ci> c16 </ci>
                <ci> c6 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd10 </ci>
                <ci> c10 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r11" reversible="true">
        <listOfReactants>
          <speciesReference species="c10" stoichiometry="2" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c11" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k2 </ci>
                <apply>
                  <power/>
                  <ci> c10 </ci>
                  <cn type="integer"> 2 </cn>
                </apply>
              </apply>
              <apply>
                <times/>
                <ci> kd2 </ci>
                <ci> c11 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r12" reversible="true">
        <listOfReactants>
          <speciesReference species="c11" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c8" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k3 </ci>
                <ci> c11 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd3 </ci>
                <ci> c8 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r13" reversible="true">
        <listOfProducts>
          <speciesReference species="c2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <ci> k13 </ci>
              <apply>
                <times/>
                <ci> kd13 </ci>
                <ci> c2 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r14" reversible="true">
        <listOfReactants>
          <speciesReference species="c8" stoichiometry="1" constant="true"/>
          <speciesReference species="c14" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c17" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k8 </ci>
                <ci> c14 </ci>
                <ci> c8 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd8 </ci>
                <ci> c17 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r15" reversible="true">
        <listOfReactants>
          <speciesReference species="c9" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c12" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k15 </ci>
                <ci> c9 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd15 </ci>
                <ci> c12 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r16" reversible="true">
        <listOfReactants>
          <speciesReference species="c15" stoichiometry="1" constant="true"/>
          <speciesReference species="c22" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c23" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k16 </ci>
                <ci> c15 </ci>
                <ci> c22 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd63 </ci>
                <ci> c23 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r17" reversible="true">
        <listOfReactants>
          <speciesReference species="c23" stoichiometry="1" constant="true"/>
          <speciesReference species="c24" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c25" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k17 </ci>
                <ci> c23 </ci>
                <ci> c24 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd17 </ci>
                <ci> c25 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r18" reversible="true">
        <listOfReactants>
          <speciesReference species="c25" stoichiometry="1" constant="true"/>
          <speciesReference species="c26" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c27" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k18 </ci>
                <ci> c25 </ci>
                <ci> c26 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd18 </ci>
                <ci> c27 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r19" reversible="true">
        <listOfReactants>
          <speciesReference species="c25" stoichiometry="1" constant="true"/>
          <speciesReference species="c28" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c27" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k19 </ci>
                <ci> c25 </ci>
                <ci> c28 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd19 </ci>
                <ci> c27 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r20" reversible="true">
        <listOfReactants>
          <speciesReference species="c25" stoichiometry="1" constant="true"/>
          <speciesReference species="c43" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c29" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k20 </ci>
                <ci> c25 </ci>
                <ci> c43 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd20 </ci>
                <ci> c29 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r21" reversible="true">
        <listOfReactants>
          <speciesReference species="c25" stoichiometry="1" constant="true"/>
          <speciesReference species="c26" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c29" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k21 </ci>
                <ci> c25 </ci>
                <ci> c26 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd21 </ci>
                <ci> c29 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r22" reversible="true">
        <listOfReactants>
          <speciesReference species="c15" stoichiometry="1" constant="true"/>
          <speciesReference species="c31" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c32" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k22 </ci>
                <ci> c15 </ci>
                <ci> c31 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd22 </ci>
                <ci> c32 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r23" reversible="true">
        <listOfReactants>
          <speciesReference species="c32" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c33" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k23 </ci>
                <ci> c32 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd23 </ci>
                <ci> c33 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r24" reversible="true">
        <listOfReactants>
          <speciesReference species="c22" stoichiometry="1" constant="true"/>
          <speciesReference species="c33" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c34" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k16 </ci>
                <ci> c22 </ci>
                <ci> c33 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd24 </ci>
                <ci> c34 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r25" reversible="true">
        <listOfReactants>
          <speciesReference species="c24" stoichiometry="1" constant="true"/>
          <speciesReference species="c34" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c35" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k25 </ci>
                <ci> c24 </ci>
                <ci> c34 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd25 </ci>
                <ci> c35 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r26" reversible="true">
        <listOfReactants>
          <speciesReference species="c26" stoichiometry="1" constant="true"/>
          <speciesReference species="c35" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c36" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k18 </ci>
                <ci> c26 </ci>
                <ci> c35 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd18 </ci>
                <ci> c36 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r27" reversible="true">
        <listOfReactants>
          <speciesReference species="c28" stoichiometry="1" constant="true"/>
          <speciesReference species="c35" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c36" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k19 </ci>
                <ci> c28 </ci>
                <ci> c35 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd19 </ci>
                <ci> c36 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r28" reversible="true">
        <listOfReactants>
          <speciesReference species="c28" stoichiometry="1" constant="true"/>
          <speciesReference species="c41" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c42" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k28 </ci>
                <ci> c28 </ci>
                <ci> c41 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd28 </ci>
                <ci> c42 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r29" reversible="true">
        <listOfReactants>
          <speciesReference species="c43" stoichiometry="1" constant="true"/>
          <speciesReference species="c45" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c42" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k29 </ci>
                <ci> c43 </ci>
                <ci> c45 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd29 </ci>
                <ci> c42 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r30" reversible="true">
        <listOfReactants>
          <speciesReference species="c35" stoichiometry="1" constant="true"/>
          <speciesReference species="c43" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c37" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k20 </ci>
                <ci> c35 </ci>
                <ci> c43 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd20 </ci>
                <ci> c37 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r31" reversible="true">
        <listOfReactants>
          <speciesReference species="c26" stoichiometry="1" constant="true"/>
          <speciesReference species="c35" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c37" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k21 </ci>
                <ci> c26 </ci>
                <ci> c35 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd21 </ci>
                <ci> c37 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r32" reversible="true">
        <listOfReactants>
          <speciesReference species="c15" stoichiometry="1" constant="true"/>
          <speciesReference species="c38" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c35" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k32 </ci>
                <ci> c15 </ci>
                <ci> c38 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd32 </ci>
                <ci> c35 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r33" reversible="true">
        <listOfReactants>
          <speciesReference species="c30" stoichiometry="1" constant="true"/>
          <speciesReference species="c40" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c38" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k33 </ci>
                <ci> c30 </ci>
                <ci> c40 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd33 </ci>
                <ci> c38 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r34" reversible="true">
        <listOfReactants>
          <speciesReference species="c15" stoichiometry="1" constant="true"/>
          <speciesReference species="c30" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c25" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k34 </ci>
                <ci> c15 </ci>
                <ci> c30 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd34 </ci>
                <ci> c25 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r35" reversible="true">
        <listOfReactants>
          <speciesReference species="c22" stoichiometry="1" constant="true"/>
          <speciesReference species="c24" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c30" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k35 </ci>
                <ci> c22 </ci>
                <ci> c24 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd35 </ci>
                <ci> c30 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r36" reversible="true">
        <listOfReactants>
          <speciesReference species="c40" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c31" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k36 </ci>
                <ci> c40 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd36 </ci>
                <ci> c31 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r37" reversible="true">
        <listOfReactants>
          <speciesReference species="c15" stoichiometry="1" constant="true"/>
          <speciesReference species="c40" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c33" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k37 </ci>
                <ci> c15 </ci>
                <ci> c40 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd37 </ci>
                <ci> c33 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r38" reversible="true">
        <listOfReactants>
          <speciesReference species="c22" stoichiometry="1" constant="true"/>
          <speciesReference species="c40" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c39" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k16 </ci>
                <ci> c22 </ci>
                <ci> c40 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd24 </ci>
                <ci> c39 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r39" reversible="true">
        <listOfReactants>
          <speciesReference species="c15" stoichiometry="1" constant="true"/>
          <speciesReference species="c39" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c34" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k37 </ci>
                <ci> c15 </ci>
                <ci> c39 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd37 </ci>
                <ci> c34 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r40" reversible="true">
        <listOfReactants>
          <speciesReference species="c24" stoichiometry="1" constant="true"/>
          <speciesReference species="c39" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c38" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k40 </ci>
                <ci> c24 </ci>
                <ci> c39 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd40 </ci>
                <ci> c38 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r41" reversible="true">
        <listOfReactants>
          <speciesReference species="c30" stoichiometry="1" constant="true"/>
          <speciesReference species="c33" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c35" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k41 </ci>
                <ci> c30 </ci>
                <ci> c33 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd41 </ci>
                <ci> c35 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r42" reversible="true">
        <listOfReactants>
          <speciesReference species="c44" stoichiometry="1" constant="true"/>
          <speciesReference species="c45" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c46" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k42 </ci>
                <ci> c44 </ci>
                <ci> c45 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd42 </ci>
                <ci> c46 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r43" reversible="true">
        <listOfReactants>
          <speciesReference species="c41" stoichiometry="1" constant="true"/>
          <speciesReference species="c44" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c46" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k43 </ci>
                <ci> c41 </ci>
                <ci> c44 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd43 </ci>
                <ci> c46 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r44" reversible="true">
        <listOfReactants>
          <speciesReference species="c45" stoichiometry="1" constant="true"/>
          <speciesReference species="c47" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c48" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k44 </ci>
                <ci> c45 </ci>
                <ci> c47 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd52 </ci>
                <ci> c48 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r45" reversible="true">
        <listOfReactants>
          <speciesReference species="c45" stoichiometry="1" constant="true"/>
          <speciesReference species="c49" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c48" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k45 </ci>
                <ci> c45 </ci>
                <ci> c49 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd45 </ci>
                <ci> c48 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r46" reversible="true">
        <listOfReactants>
          <speciesReference species="c45" stoichiometry="1" constant="true"/>
          <speciesReference species="c49" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c50" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k44 </ci>
                <ci> c45 </ci>
                <ci> c49 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd52 </ci>
                <ci> c50 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r47" reversible="true">
        <listOfReactants>
          <speciesReference species="c45" stoichiometry="1" constant="true"/>
          <speciesReference species="c51" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c50" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k47 </ci>
                <ci> c45 </ci>
                <ci> c51 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd47 </ci>
                <ci> c50 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r48" reversible="true">
        <listOfReactants>
          <speciesReference species="c51" stoichiometry="1" constant="true"/>
          <speciesReference species="c53" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c52" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k48 </ci>
                <ci> c51 </ci>
                <ci> c53 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd48 </ci>
                <ci> c52 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r49" reversible="true">
        <listOfReactants>
          <speciesReference species="c49" stoichiometry="1" constant="true"/>
          <speciesReference species="c53" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c52" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k49 </ci>
                <ci> c49 </ci>
                <ci> c53 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd49 </ci>
                <ci> c52 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r50" reversible="true">
        <listOfReactants>
          <speciesReference species="c49" stoichiometry="1" constant="true"/>
          <speciesReference species="c53" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c54" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k50 </ci>
                <ci> c49 </ci>
                <ci> c53 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd50 </ci>
                <ci> c54 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r51" reversible="true">
        <listOfReactants>
          <speciesReference species="c47" stoichiometry="1" constant="true"/>
          <speciesReference species="c53" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c54" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k49 </ci>
                <ci> c47 </ci>
                <ci> c53 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd49 </ci>
                <ci> c54 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r52" reversible="true">
        <listOfReactants>
          <speciesReference species="c51" stoichiometry="1" constant="true"/>
          <speciesReference species="c55" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c56" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k52 </ci>
                <ci> c51 </ci>
                <ci> c55 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd44 </ci>
                <ci> c56 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r53" reversible="true">
        <listOfReactants>
          <speciesReference species="c51" stoichiometry="1" constant="true"/>
          <speciesReference species="c57" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c56" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k53 </ci>
                <ci> c51 </ci>
                <ci> c57 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd53 </ci>
                <ci> c56 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r54" reversible="true">
        <listOfReactants>
          <speciesReference species="c51" stoichiometry="1" constant="true"/>
          <speciesReference species="c57" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c58" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k52 </ci>
                <ci> c51 </ci>
                <ci> c57 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd44 </ci>
                <ci> c58 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r55" reversible="true">
        <listOfReactants>
          <speciesReference species="c51" stoichiometry="1" constant="true"/>
          <speciesReference species="c59" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c58" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k55 </ci>
                <ci> c51 </ci>
                <ci> c59 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd55 </ci>
                <ci> c58 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r56" reversible="true">
        <listOfReactants>
          <speciesReference species="c59" stoichiometry="1" constant="true"/>
          <speciesReference species="c60" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c61" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k56 </ci>
                <ci> c59 </ci>
                <ci> c60 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd56 </ci>
                <ci> c61 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r57" reversible="true">
        <listOfReactants>
          <speciesReference species="c57" stoichiometry="1" constant="true"/>
          <speciesReference species="c60" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c61" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k57 </ci>
                <ci> c57 </ci>
                <ci> c60 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd57 </ci>
                <ci> c61 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r58" reversible="true">
        <listOfReactants>
          <speciesReference species="c57" stoichiometry="1" constant="true"/>
          <speciesReference species="c60" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c62" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k58 </ci>
                <ci> c57 </ci>
                <ci> c60 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd58 </ci>
                <ci> c62 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r59" reversible="true">
        <listOfReactants>
          <speciesReference species="c55" stoichiometry="1" constant="true"/>
          <speciesReference species="c60" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c62" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k57 </ci>
                <ci> c55 </ci>
                <ci> c60 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd57 </ci>
                <ci> c62 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r63" reversible="true">
        <listOfReactants>
          <speciesReference species="c17" stoichiometry="1" constant="true"/>
          <speciesReference species="c22" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c18" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k16 </ci>
                <ci> c17 </ci>
                <ci> c22 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd63 </ci>
                <ci> c18 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r64" reversible="true">
        <listOfReactants>
          <speciesReference species="c18" stoichiometry="1" constant="true"/>
          <speciesReference species="c24" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c19" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k17 </ci>
                <ci> c18 </ci>
                <ci> c24 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd17 </ci>
                <ci> c19 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r65" reversible="true">
        <listOfReactants>
          <speciesReference species="c19" stoichiometry="1" constant="true"/>
          <speciesReference species="c26" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c20" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k18 </ci>
                <ci> c19 </ci>
                <ci> c26 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd18 </ci>
                <ci> c20 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r66" reversible="true">
        <listOfReactants>
          <speciesReference species="c19" stoichiometry="1" constant="true"/>
          <speciesReference species="c69" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c20" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k19 </ci>
                <ci> c19 </ci>
                <ci> c69 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd19 </ci>
                <ci> c20 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r67" reversible="true">
        <listOfReactants>
          <speciesReference species="c19" stoichiometry="1" constant="true"/>
          <speciesReference species="c71" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c21" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k20 </ci>
                <ci> c19 </ci>
                <ci> c71 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd20 </ci>
                <ci> c21 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r68" reversible="true">
        <listOfReactants>
          <speciesReference species="c19" stoichiometry="1" constant="true"/>
          <speciesReference species="c26" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c21" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k21 </ci>
                <ci> c19 </ci>
                <ci> c26 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd21 </ci>
                <ci> c21 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r69" reversible="true">
        <listOfReactants>
          <speciesReference species="c17" stoichiometry="1" constant="true"/>
          <speciesReference species="c31" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c63" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k22 </ci>
                <ci> c17 </ci>
                <ci> c31 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd22 </ci>
                <ci> c63 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r70" reversible="true">
        <listOfReactants>
          <speciesReference species="c63" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c64" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k23 </ci>
                <ci> c63 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd23 </ci>
                <ci> c64 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r71" reversible="true">
        <listOfReactants>
          <speciesReference species="c22" stoichiometry="1" constant="true"/>
          <speciesReference species="c64" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c65" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k16 </ci>
                <ci> c22 </ci>
                <ci> c64 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd24 </ci>
                <ci> c65 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r72" reversible="true">
        <listOfReactants>
          <speciesReference species="c24" stoichiometry="1" constant="true"/>
          <speciesReference species="c65" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c66" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k25 </ci>
                <ci> c24 </ci>
                <ci> c65 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd25 </ci>
                <ci> c66 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r73" reversible="true">
        <listOfReactants>
          <speciesReference species="c26" stoichiometry="1" constant="true"/>
          <speciesReference species="c66" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c67" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k18 </ci>
                <ci> c26 </ci>
                <ci> c66 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd18 </ci>
                <ci> c67 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r74" reversible="true">
        <listOfReactants>
          <speciesReference species="c66" stoichiometry="1" constant="true"/>
          <speciesReference species="c69" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c67" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k19 </ci>
                <ci> c66 </ci>
                <ci> c69 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd19 </ci>
                <ci> c67 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r75" reversible="true">
        <listOfReactants>
          <speciesReference species="c41" stoichiometry="1" constant="true"/>
          <speciesReference species="c69" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c70" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k28 </ci>
                <ci> c41 </ci>
                <ci> c69 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd28 </ci>
                <ci> c70 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r76" reversible="true">
        <listOfReactants>
          <speciesReference species="c71" stoichiometry="1" constant="true"/>
          <speciesReference species="c72" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c70" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k29 </ci>
                <ci> c71 </ci>
                <ci> c72 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd29 </ci>
                <ci> c70 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r77" reversible="true">
        <listOfReactants>
          <speciesReference species="c66" stoichiometry="1" constant="true"/>
          <speciesReference species="c71" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c68" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k20 </ci>
                <ci> c66 </ci>
                <ci> c71 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd20 </ci>
                <ci> c68 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r78" reversible="true">
        <listOfReactants>
          <speciesReference species="c26" stoichiometry="1" constant="true"/>
          <speciesReference species="c66" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c68" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k21 </ci>
                <ci> c26 </ci>
                <ci> c66 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd21 </ci>
                <ci> c68 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r79" reversible="true">
        <listOfReactants>
          <speciesReference species="c17" stoichiometry="1" constant="true"/>
          <speciesReference species="c38" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c66" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k32 </ci>
                <ci> c17 </ci>
                <ci> c38 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd32 </ci>
                <ci> c66 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r80" reversible="true">
        <listOfReactants>
          <speciesReference species="c17" stoichiometry="1" constant="true"/>
          <speciesReference species="c30" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c19" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k34 </ci>
                <ci> c17 </ci>
                <ci> c30 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd34 </ci>
                <ci> c19 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r81" reversible="true">
        <listOfReactants>
          <speciesReference species="c17" stoichiometry="1" constant="true"/>
          <speciesReference species="c40" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c64" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k37 </ci>
                <ci> c17 </ci>
                <ci> c40 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd37 </ci>
                <ci> c64 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r82" reversible="true">
        <listOfReactants>
          <speciesReference species="c17" stoichiometry="1" constant="true"/>
          <speciesReference species="c39" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c65" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k37 </ci>
                <ci> c17 </ci>
                <ci> c39 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd37 </ci>
                <ci> c65 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r83" reversible="true">
        <listOfReactants>
          <speciesReference species="c30" stoichiometry="1" constant="true"/>
          <speciesReference species="c64" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c66" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k41 </ci>
                <ci> c30 </ci>
                <ci> c64 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd41 </ci>
                <ci> c66 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r84" reversible="true">
        <listOfReactants>
          <speciesReference species="c44" stoichiometry="1" constant="true"/>
          <speciesReference species="c72" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c73" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k42 </ci>
                <ci> c44 </ci>
                <ci> c72 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd42 </ci>
                <ci> c73 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r85" reversible="true">
        <listOfReactants>
          <speciesReference species="c41" stoichiometry="1" constant="true"/>
          <speciesReference species="c44" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c73" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k43 </ci>
                <ci> c41 </ci>
                <ci> c44 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd43 </ci>
                <ci> c73 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r86" reversible="true">
        <listOfReactants>
          <speciesReference species="c47" stoichiometry="1" constant="true"/>
          <speciesReference species="c72" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c74" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k44 </ci>
                <ci> c47 </ci>
                <ci> c72 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd52 </ci>
                <ci> c74 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r87" reversible="true">
        <listOfReactants>
          <speciesReference species="c72" stoichiometry="1" constant="true"/>
          <speciesReference species="c75" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c74" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k45 </ci>
                <ci> c72 </ci>
                <ci> c75 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd45 </ci>
                <ci> c74 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r88" reversible="true">
        <listOfReactants>
          <speciesReference species="c72" stoichiometry="1" constant="true"/>
          <speciesReference species="c75" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c76" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k44 </ci>
                <ci> c72 </ci>
                <ci> c75 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd52 </ci>
                <ci> c76 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r89" reversible="true">
        <listOfReactants>
          <speciesReference species="c72" stoichiometry="1" constant="true"/>
          <speciesReference species="c77" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c76" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k47 </ci>
                <ci> c72 </ci>
                <ci> c77 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd47 </ci>
                <ci> c76 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r90" reversible="true">
        <listOfReactants>
          <speciesReference species="c53" stoichiometry="1" constant="true"/>
          <speciesReference species="c77" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c78" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k48 </ci>
                <ci> c53 </ci>
                <ci> c77 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd48 </ci>
                <ci> c78 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r91" reversible="true">
        <listOfReactants>
          <speciesReference species="c53" stoichiometry="1" constant="true"/>
          <speciesReference species="c75" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c78" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k49 </ci>
                <ci> c53 </ci>
                <ci> c75 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd49 </ci>
                <ci> c78 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r92" reversible="true">
        <listOfReactants>
          <speciesReference species="c53" stoichiometry="1" constant="true"/>
          <speciesReference species="c75" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c79" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k50 </ci>
                <ci> c53 </ci>
                <ci> c75 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd50 </ci>
                <ci> c79 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r93" reversible="true">
        <listOfReactants>
          <speciesReference species="c47" stoichiometry="1" constant="true"/>
          <speciesReference species="c53" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c79" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k49 </ci>
                <ci> c47 </ci>
                <ci> c53 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd49 </ci>
                <ci> c79 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r94" reversible="true">
        <listOfReactants>
          <speciesReference species="c55" stoichiometry="1" constant="true"/>
          <speciesReference species="c77" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c80" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k52 </ci>
                <ci> c55 </ci>
                <ci> c77 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd44 </ci>
                <ci> c80 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r95" reversible="true">
        <listOfReactants>
          <speciesReference species="c77" stoichiometry="1" constant="true"/>
          <speciesReference species="c81" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c80" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k53 </ci>
                <ci> c77 </ci>
                <ci> c81 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd53 </ci>
                <ci> c80 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r96" reversible="true">
        <listOfReactants>
          <speciesReference species="c77" stoichiometry="1" constant="true"/>
          <speciesReference species="c81" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c82" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k52 </ci>
                <ci> c77 </ci>
                <ci> c81 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd44 </ci>
                <ci> c82 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r97" reversible="true">
        <listOfReactants>
          <speciesReference species="c77" stoichiometry="1" constant="true"/>
          <speciesReference species="c83" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c82" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k55 </ci>
                <ci> c77 </ci>
                <ci> c83 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd55 </ci>
                <ci> c82 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r98" reversible="true">
        <listOfReactants>
          <speciesReference species="c60" stoichiometry="1" constant="true"/>
          <speciesReference species="c83" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c84" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k56 </ci>
                <ci> c60 </ci>
                <ci> c83 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd56 </ci>
                <ci> c84 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r99" reversible="true">
        <listOfReactants>
          <speciesReference species="c60" stoichiometry="1" constant="true"/>
          <speciesReference species="c81" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c84" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k57 </ci>
                <ci> c60 </ci>
                <ci> c81 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd57 </ci>
                <ci> c84 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r100" reversible="true">
        <listOfReactants>
          <speciesReference species="c60" stoichiometry="1" constant="true"/>
          <speciesReference species="c81" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c85" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k58 </ci>
                <ci> c60 </ci>
                <ci> c81 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd58 </ci>
                <ci> c85 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r101" reversible="true">
        <listOfReactants>
          <speciesReference species="c55" stoichiometry="1" constant="true"/>
          <speciesReference species="c60" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c85" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k57 </ci>
                <ci> c55 </ci>
                <ci> c60 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd57 </ci>
                <ci> c85 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r102" reversible="true">
        <listOfReactants>
          <speciesReference species="c15" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c17" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c15 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c17 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r103" reversible="true">
        <listOfReactants>
          <speciesReference species="c32" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c63" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c32 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c63 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r104" reversible="true">
        <listOfReactants>
          <speciesReference species="c33" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c64" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c33 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c64 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r105" reversible="true">
        <listOfReactants>
          <speciesReference species="c25" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c19" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c25 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c19 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r106" reversible="true">
        <listOfReactants>
          <speciesReference species="c12" stoichiometry="1" constant="true"/>
          <speciesReference species="c25" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c88" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k4 </ci>
                <ci> c12 </ci>
                <ci> c25 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd4 </ci>
                <ci> c88 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r107" reversible="true">
        <listOfReactants>
          <speciesReference species="c9" stoichiometry="1" constant="true"/>
          <speciesReference species="c19" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c88" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k5 </ci>
                <ci> c19 </ci>
                <ci> c9 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd5 </ci>
                <ci> c88 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r108" reversible="true">
        <listOfReactants>
          <speciesReference species="c27" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c20" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c27 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c20 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r109" reversible="true">
        <listOfReactants>
          <speciesReference species="c12" stoichiometry="1" constant="true"/>
          <speciesReference species="c27" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c89" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k4 </ci>
                <ci> c12 </ci>
                <ci> c27 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd4 </ci>
                <ci> c89 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r110" reversible="true">
        <listOfReactants>
          <speciesReference species="c9" stoichiometry="1" constant="true"/>
          <speciesReference species="c20" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c89" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k5 </ci>
                <ci> c20 </ci>
                <ci> c9 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd5 </ci>
                <ci> c89 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r111" reversible="true">
        <listOfReactants>
          <speciesReference species="c29" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c21" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c29 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c21 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r112" reversible="true">
        <listOfReactants>
          <speciesReference species="c12" stoichiometry="1" constant="true"/>
          <speciesReference species="c29" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c90" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k4 </ci>
                <ci> c12 </ci>
                <ci> c29 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd4 </ci>
                <ci> c90 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r113" reversible="true">
        <listOfReactants>
          <speciesReference species="c9" stoichiometry="1" constant="true"/>
          <speciesReference species="c21" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c90" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k5 </ci>
                <ci> c21 </ci>
                <ci> c9 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd5 </ci>
                <ci> c90 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r114" reversible="true">
        <listOfReactants>
          <speciesReference species="c34" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c65" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c34 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c65 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r115" reversible="true">
        <listOfReactants>
          <speciesReference species="c12" stoichiometry="1" constant="true"/>
          <speciesReference species="c34" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c91" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k4 </ci>
                <ci> c12 </ci>
                <ci> c34 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd4 </ci>
                <ci> c91 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r116" reversible="true">
        <listOfReactants>
          <speciesReference species="c9" stoichiometry="1" constant="true"/>
          <speciesReference species="c65" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c91" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k5 </ci>
                <ci> c65 </ci>
                <ci> c9 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd5 </ci>
                <ci> c91 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r117" reversible="true">
        <listOfReactants>
          <speciesReference species="c35" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c66" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c35 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c66 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r118" reversible="true">
        <listOfReactants>
          <speciesReference species="c12" stoichiometry="1" constant="true"/>
          <speciesReference species="c35" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c92" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k4 </ci>
                <ci> c12 </ci>
                <ci> c35 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd4 </ci>
                <ci> c92 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r119" reversible="true">
        <listOfReactants>
          <speciesReference species="c9" stoichiometry="1" constant="true"/>
          <speciesReference species="c66" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c92" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k5 </ci>
                <ci> c66 </ci>
                <ci> c9 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd5 </ci>
                <ci> c92 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r120" reversible="true">
        <listOfReactants>
          <speciesReference species="c36" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c67" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c36 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c67 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r121" reversible="true">
        <listOfReactants>
          <speciesReference species="c12" stoichiometry="1" constant="true"/>
          <speciesReference species="c36" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c93" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k4 </ci>
                <ci> c12 </ci>
                <ci> c36 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd4 </ci>
                <ci> c93 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r122" reversible="true">
        <listOfReactants>
          <speciesReference species="c9" stoichiometry="1" constant="true"/>
          <speciesReference species="c67" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c93" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k5 </ci>
                <ci> c67 </ci>
                <ci> c9 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd5 </ci>
                <ci> c93 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r123" reversible="true">
        <listOfReactants>
          <speciesReference species="c37" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c68" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k6 </ci>
                <ci> c37 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd6 </ci>
                <ci> c68 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r124" reversible="true">
        <listOfReactants>
          <speciesReference species="c12" stoichiometry="1" constant="true"/>
          <speciesReference species="c37" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c94" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k4 </ci>
                <ci> c12 </ci>
                <ci> c37 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd4 </ci>
                <ci> c94 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r125" reversible="true">
        <listOfReactants>
          <speciesReference species="c9" stoichiometry="1" constant="true"/>
          <speciesReference species="c68" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c94" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k5 </ci>
                <ci> c68 </ci>
                <ci> c9 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd5 </ci>
                <ci> c94 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r126" reversible="true">
        <listOfReactants>
          <speciesReference species="c25" stoichiometry="1" constant="true"/>
          <speciesReference species="c59" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c95" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k126 </ci>
                <ci> c25 </ci>
                <ci> c59 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd126 </ci>
                <ci> c95 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r127" reversible="true">
        <listOfReactants>
          <speciesReference species="c19" stoichiometry="1" constant="true"/>
          <speciesReference species="c83" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c96" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k126 </ci>
                <ci> c19 </ci>
                <ci> c83 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd126 </ci>
                <ci> c96 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r128" reversible="true">
        <listOfReactants>
          <speciesReference species="c35" stoichiometry="1" constant="true"/>
          <speciesReference species="c59" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c97" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k126 </ci>
                <ci> c35 </ci>
                <ci> c59 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd126 </ci>
                <ci> c97 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r129" reversible="true">
        <listOfReactants>
          <speciesReference species="c66" stoichiometry="1" constant="true"/>
          <speciesReference species="c83" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c98" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k126 </ci>
                <ci> c66 </ci>
                <ci> c83 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd126 </ci>
                <ci> c98 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r130" reversible="true">
        <listOfReactants>
          <speciesReference species="c24" stoichiometry="1" constant="true"/>
          <speciesReference species="c59" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c101" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k126 </ci>
                <ci> c24 </ci>
                <ci> c59 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd126 </ci>
                <ci> c101 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r131" reversible="true">
        <listOfReactants>
          <speciesReference species="c24" stoichiometry="1" constant="true"/>
          <speciesReference species="c83" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c102" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k126 </ci>
                <ci> c24 </ci>
                <ci> c83 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd126 </ci>
                <ci> c102 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r143" reversible="true">
        <listOfReactants>
          <speciesReference species="c59" stoichiometry="1" constant="true"/>
          <speciesReference species="c99" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c95" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k127 </ci>
                <ci> c59 </ci>
                <ci> c99 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd127 </ci>
                <ci> c95 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r144" reversible="true">
        <listOfReactants>
          <speciesReference species="c59" stoichiometry="1" constant="true"/>
          <speciesReference species="c99" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c97" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k127 </ci>
                <ci> c59 </ci>
                <ci> c99 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd127 </ci>
                <ci> c97 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r145" reversible="true">
        <listOfReactants>
          <speciesReference species="c59" stoichiometry="1" constant="true"/>
          <speciesReference species="c103" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c101" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k127 </ci>
                <ci> c103 </ci>
                <ci> c59 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd127 </ci>
                <ci> c101 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r146" reversible="true">
        <listOfReactants>
          <speciesReference species="c83" stoichiometry="1" constant="true"/>
          <speciesReference species="c100" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c96" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k127 </ci>
                <ci> c100 </ci>
                <ci> c83 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd127 </ci>
                <ci> c96 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r147" reversible="true">
        <listOfReactants>
          <speciesReference species="c83" stoichiometry="1" constant="true"/>
          <speciesReference species="c100" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c98" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k127 </ci>
                <ci> c100 </ci>
                <ci> c83 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd127 </ci>
                <ci> c98 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r148" reversible="true">
        <listOfReactants>
          <speciesReference species="c83" stoichiometry="1" constant="true"/>
          <speciesReference species="c103" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c102" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k127 </ci>
                <ci> c103 </ci>
                <ci> c83 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd127 </ci>
                <ci> c102 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r60" reversible="true">
        <listOfReactants>
          <speciesReference species="c6" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c86" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c6 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c86 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r61" reversible="true">
        <listOfReactants>
          <speciesReference species="c16" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c13" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k61 </ci>
                <ci> c16 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd61 </ci>
                <ci> c13 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r62" reversible="true">
        <listOfReactants>
          <speciesReference species="c8" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c8 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r132" reversible="true">
        <listOfReactants>
          <speciesReference species="c17" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c17 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r133" reversible="true">
        <listOfReactants>
          <speciesReference species="c18" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c18 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r134" reversible="true">
        <listOfReactants>
          <speciesReference species="c19" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c19 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r135" reversible="true">
        <listOfReactants>
          <speciesReference species="c20" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c20 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r136" reversible="true">
        <listOfReactants>
          <speciesReference species="c21" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c21 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r137" reversible="true">
        <listOfReactants>
          <speciesReference species="c63" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c63 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r138" reversible="true">
        <listOfReactants>
          <speciesReference species="c64" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c64 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r139" reversible="true">
        <listOfReactants>
          <speciesReference species="c65" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c65 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r140" reversible="true">
        <listOfReactants>
          <speciesReference species="c66" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c66 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r141" reversible="true">
        <listOfReactants>
          <speciesReference species="c67" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c67 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r142" reversible="true">
        <listOfReactants>
          <speciesReference species="c68" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="c87" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> k60 </ci>
                <ci> c68 </ci>
              </apply>
              <apply>
                <times/>
                <ci> kd60 </ci>
                <ci> c87 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
